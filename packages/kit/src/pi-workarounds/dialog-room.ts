import { type Component, Container, type TUI } from "@earendil-works/pi-tui";

/**
 * Pi cuts off the foot of a dialog that does not fit beside its footer and other extensions' widgets, and does not say
 * how much fits. So this measures the other parts of Pi's screen, of which the first is the transcript.
 * Past `wanted` lines, a dialog gets about two thirds of the screen at most, so that the transcript stays readable.
 */
export function linesLeftForDialog(dialog: Component, tui: TUI, width: number, wanted: number): number {
  const holdsDialog = (parent: Component): boolean =>
    parent === dialog || (parent instanceof Container && parent.children.some(holdsDialog));
  const others = tui.children.slice(1).filter((child) => !holdsDialog(child));
  const transcriptLines = 1;
  const left = others.reduce((lines, child) => lines - child.render(width).length, tui.terminal.rows - transcriptLines);
  return Math.min(left, Math.max(wanted, Math.floor(tui.terminal.rows * 0.65)));
}
