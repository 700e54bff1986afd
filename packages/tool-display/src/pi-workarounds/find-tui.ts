import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Container, type TUI } from "@earendil-works/pi-tui";

/** Only a widget is told which mode the terminal is in: the setting misses `--tui-mode`. Pi builds a widget at once. */
export function findTui({ ui }: ExtensionContext): TUI | undefined {
  let found: TUI | undefined;
  ui.setWidget("tool-display", (tui) => ((found = tui), new Container()));
  ui.setWidget("tool-display", undefined);
  return found;
}
