// Pi's `confirm` and `select` dialogs cut off what does not fit the screen, and Pi does not say how much does.
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";

/** What Pi's dialog and footer take, besides the dialog's text and options. */
const FRAME_LINES = 11;
const PADDING_COLUMNS = 2;

/** Whether Pi's dialog shows these texts whole: its title, its message and each option. */
export function fitsDialog(
  texts: readonly string[],
  { columns, rows }: { columns: number; rows: number } = process.stdout,
): boolean {
  return wrapTextWithAnsi(texts.join("\n"), Math.max(1, columns - PADDING_COLUMNS)).length <= rows - FRAME_LINES;
}
