// Loaded into a child Pi, whose model requests it hands to the ScriptedModel in the test's process.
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
      const url = process.env.SCRIPTED_MODEL_URL ?? "";
      const response = await fetch(url, { method: "POST", body: JSON.stringify(request), signal });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as Reply;
    }),
  );
}
