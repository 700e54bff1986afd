import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Editor, EDITOR_CHANNEL, emit } from "@pi-consort/contracts";

export function findEditor(pi: ExtensionAPI): Editor | undefined {
  let editor: Editor | undefined;
  emit(pi.events, EDITOR_CHANNEL, { provide: (given) => void (editor = given) });
  return editor;
}

/** Where this is false, a command lists its state and its subcommands in place of its picker. */
export function canShowPicker(pi: ExtensionAPI, ctx: ExtensionContext): boolean {
  return ctx.hasUI && findEditor(pi)?.hasForms !== false;
}
