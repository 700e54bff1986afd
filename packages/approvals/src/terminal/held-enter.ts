import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease } from "@earendil-works/pi-tui";
import type { Keybindings } from "@pi-consort/kit/terminal/key-name";
import { SETTLE_MS } from "./reducer.ts";

/**
 * Once the editor is back, a held or doubled Enter would send the unfinished draft. This drops Enter until a pause or
 * any other key. Pi removes the listener with the session.
 */
export function keepHeldEnterFromEditor(
  ui: Pick<ExtensionContext["ui"], "onTerminalInput">,
  keybindings: Keybindings,
  now: () => number,
): void {
  let heldUntil = now() + SETTLE_MS;
  const stopListening = ui.onTerminalInput((data) => {
    if (isKeyRelease(data)) return undefined;
    if (now() < heldUntil && keybindings.matches(data, "tui.input.submit")) {
      heldUntil = now() + SETTLE_MS;
      return { consume: true };
    }
    stopListening();
    return undefined;
  });
}
