// Pi's editor has no option to leave out its borders, for which the form has no room.
import { Editor } from "@earendil-works/pi-tui";

const BORDER = "\0";

/** Draws a marker for each border, through two methods that Pi does not document. */
export class BorderlessEditor extends Editor {
  protected override renderTopBorder(): string {
    return BORDER;
  }

  protected override renderBottomBorder(): string {
    return BORDER;
  }
}

/** Each line keeps its number within the editor, which the editor needs to place a click. */
export function renderWithoutBorders(editor: Editor, width: number): { text: string; editorLine: number }[] {
  const lines = editor.render(width).map((text, editorLine) => ({ text, editorLine }));
  return lines.filter(({ text }) => text !== BORDER);
}
