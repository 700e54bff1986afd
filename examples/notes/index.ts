import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { MENU_ITEMS_CHANNEL, on } from "@pi-consort/contracts";
import { defineToolset } from "@pi-consort/tool-masking";
import { Type } from "typebox";

function countNotes({ sessionManager }: ExtensionContext): number {
  return sessionManager.getBranch().filter((entry) => entry.type === "custom" && entry.customType === "note").length;
}

export default function notes(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "note_add",
    label: "Note",
    description: "Keeps a note in this session.",
    parameters: Type.Object({ text: Type.String() }),
    execute(_id, { text }) {
      pi.appendEntry("note", { text });
      return Promise.resolve({ content: [{ type: "text", text: "Noted." }], details: undefined });
    },
  });

  // 1. Declare a toolset, so that users can switch the tool off.
  const toolset = defineToolset(pi, {
    id: "notes.write",
    label: "Notes",
    names: new Set(["note_add"]),
    persistKey: "toolset-state:notes.write",
  });

  // 2. Reply in the terminal, in an editor and in print mode.
  pi.registerCommand("notes", {
    description: "Count this session's notes",
    handler(_args, ctx) {
      const text = `Notes: ${countNotes(ctx)}. Taking more is ${toolset.isEnabled(pi) ? "on" : "off"}.`;
      if (ctx.mode === "tui") ctx.ui.notify(text);
      else pi.sendMessage({ customType: "notes", content: text, display: true });
      if (ctx.mode === "print") process.stderr.write(`${text}\n`);
      return Promise.resolve();
    },
  });

  // 3. Add an item to /menu. If the menu is not installed, this never runs.
  on(pi.events, MENU_ITEMS_CHANNEL, (menu) => {
    menu.add({ title: "Notebook", items: [{ id: "count", label: "Count the notes", command: "notes" }] });
  });
}
