// Loaded into a child Pi, whose model requests it hands to the ScriptedModel in the test's process.
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { READY_TITLE, type Reply } from "./model.ts";
import { scriptedProvider } from "./provider.ts";

export default function scriptedModel(pi: ExtensionAPI): void {
  pi.on("resources_discover", (_event, { mode, ui }) => {
    // Pi binds the shortcuts straight after this event.
    if (mode === "tui") setImmediate(() => ui.setTitle(READY_TITLE));
  });
  pi.registerProvider(
    scriptedProvider(async (request, signal) => {
      const socket = connect({ host: "127.0.0.1", port: Number(process.env.SCRIPTED_MODEL_PORT), signal });
      socket.write(`${JSON.stringify(request)}\n`);
      const answer = (await json(socket)) as { reply: Reply } | { error: string };
      if ("error" in answer) throw new Error(answer.error);
      return answer.reply;
    }),
  );
}
