import { type Component, Container, type TUI } from "@earendil-works/pi-tui";

/**
 * Pi cuts off the foot of a dialog that does not fit beside its footer and other extensions' widgets, and does not say
 * how much fits. So this measures the other parts of Pi's screen, of which the first is the transcript.
 */
export function linesLeftForDialog(dialog: Component, tui: TUI, width: number): number {
  const holdsDialog = (parent: Component): boolean =>
    parent === dialog || (parent instanceof Container && parent.children.some(holdsDialog));
  const others = tui.children.slice(1).filter((child) => !holdsDialog(child));
  const transcriptLines = 1;
  return others.reduce((left, child) => left - child.render(width).length, tui.terminal.rows - transcriptLines);
}
