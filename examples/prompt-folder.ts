// A surface for prompts that imports nothing of pi-consort. Start Pi with PROMPT_FOLDER set: the open prompt appears
// there as ID.json, and you answer by writing JSON to ID.answer. Whatever can write to that folder can answer for you.
import { type FSWatcher, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

const CHANNEL = "pi-consort:prompt";
const surface = "folder";

export default function promptFolder(pi: ExtensionAPI): void {
  const folder = process.env.PROMPT_FOLDER;
  if (!folder) return;
  const watchers = new Map<string, FSWatcher>();

  function sendAnswer(id: string, path: string): void {
    try {
      const answer: unknown = JSON.parse(readFileSync(path, "utf8"));
      pi.events.emit(CHANNEL, { type: "answer", id, surface, answer });
    } catch {
      // The file is half written, and the next change brings the rest.
    }
  }

  pi.events.on(CHANNEL, (data) => {
    // Anyone can emit, so check what came.
    const message = (data ?? {}) as Record<string, unknown>;
    const { type, id } = message;
    if (typeof id !== "string" || !/^[\w-]+$/.test(id)) return;
    const file = (ending: string): string => join(folder, `${id}.${ending}`);

    if (type === "open" && !watchers.has(id)) {
      const onChange = (_event: string, name: string | null): void => {
        if (name === `${id}.answer`) sendAnswer(id, file("answer"));
      };
      watchers.set(id, watch(folder, onChange));
      writeFileSync(file("json"), JSON.stringify(message.prompt), { mode: 0o600 });
      pi.events.emit(CHANNEL, { type: "shown", id, surface });
    } else if (type === "refused" && message.surface === surface) {
      writeFileSync(file("refused"), String(message.reason));
    } else if (type === "close") {
      watchers.get(id)?.close();
      watchers.delete(id);
      for (const ending of ["json", "answer", "refused"]) rmSync(file(ending), { force: true });
    }
  });

  pi.events.emit(CHANNEL, { type: "attach" });
}
