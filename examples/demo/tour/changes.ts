import { CHANGES_CHANNEL, request } from "@pi-consort/contracts";
import type { Script } from "../model.ts";
import type { Stage } from "./stage.ts";

const COMMAND = 'echo "- Sow the beans in May." >> notes.md && echo beans > seeds.txt';

export async function* changes(stage: Stage): Script {
  const listFiles = async (): Promise<string[]> => {
    const reply = await request(stage.pi.events, CHANGES_CHANNEL, { action: "files" });
    const files = reply.status === "answered" ? reply.answer.files : undefined;
    return (files ?? []).map(({ path }) => `\`${path}\``);
  };
  yield {
    say: "**changes.** What a command does to the files is recorded too, and shows on its call.",
    calls: [{ tool: "bash", args: { command: COMMAND } }],
  };
  const files = await listFiles();
  const line = stage.ctx.mode === "tui" ? " The line at the end of this turn sums them up." : "";
  stage.note(
    `So far I have changed ${files.join(", ") || "no files"}.${line} \`/changes\` shows the diffs, and \`/undo\` takes them back.`,
  );
}
