import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { type Editor, EDITOR_CHANNEL, emit } from "@pi-consort/contracts";

export function findEditor(pi: ExtensionAPI): Editor | undefined {
  let editor: Editor | undefined;
  emit(pi.events, EDITOR_CHANNEL, { provide: (given) => void (editor = given) });
  return editor;
}
