import { join } from "node:path";
import { startEditor } from "@pi-consort/testkit/acp";
import { startRpc } from "@pi-consort/testkit/rpc";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { type Figure, race } from "./measure.ts";

const SESSIONS = 20;

export default async function acp(): Promise<Figure[]> {
  const sandbox = new Sandbox();
  try {
    const launch = {
      extensions: [join(import.meta.dirname, "chunks-model.ts")],
      args: ["--model", "chunks/ten-thousand"],
    };
    const [editor, rpc] = [await startEditor(sandbox, launch), await startRpc(sandbox, launch)];
    const open = async (): Promise<string> =>
      (await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] })).sessionId;
    const answer = async (sessionId: string): Promise<void> => {
      const { stopReason } = await editor.prompt(sessionId, "go");
      if (stopReason !== "end_turn") throw new Error(`A turn ended with ${stopReason}`);
    };
    const first = await open();
    const { bridged, direct } = await race(
      {
        bridged: () => answer(first),
        async direct() {
          rpc.frames.length = 0;
          await rpc.prompt("go");
        },
      },
      41,
    );
    const sessions = await Promise.all(Array.from({ length: SESSIONS }, open));
    const { together } = await race({ together: () => Promise.all(sessions.map(answer)) }, 3);
    return [
      { name: "10,000 chunks", value: bridged, baseline: direct, baselineName: "Pi's RPC", target: 1.2 },
      {
        name: `${SESSIONS} sessions at once`,
        value: together,
        baseline: bridged * SESSIONS,
        baselineName: "one after another",
      },
    ];
  } finally {
    await sandbox.dispose();
  }
}
