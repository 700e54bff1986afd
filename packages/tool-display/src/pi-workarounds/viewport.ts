// In regular mode, Pi clears the user's scrollback when a line that has scrolled away changes.
import type { TUI, TuiMainScreen } from "@earendil-works/pi-tui";

/** What Pi draws below the rows: its footer, spacers, room for a widget, and its editor or a gate's dialog. */
const PI_LINES = { editor: 10, dialog: 19 };

/** How many lines are sure to be on the screen, above what Pi draws. */
export function countLinesInView(tui: TUI | undefined, below: keyof typeof PI_LINES): number {
  return Math.max(2, (tui?.terminal.rows ?? 24) - PI_LINES[below]);
}

/** Whether a line that we drew can change with no harm. Only the state that Pi keeps to switch modes tells. */
export function canRedraw(tui: TUI | undefined, line: string): boolean {
  if (tui?.mode !== "regular") return true;
  const { previousLines, previousViewportTop } = (
    tui as unknown as Pick<TuiMainScreen, "captureRenderState">
  ).captureRenderState();
  const holdsIt = (drawn: string): boolean => drawn.includes(line);
  // Two calls may have the same line, so neither may be above the screen.
  return previousLines.findIndex(holdsIt) >= previousViewportTop;
}
