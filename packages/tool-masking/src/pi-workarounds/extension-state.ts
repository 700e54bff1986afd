// Pi has no way to ask what state an extension is in, but its API throws in the states that matter here.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

function succeeds(call: () => unknown): boolean {
  try {
    call();
    return true;
  } catch {
    return false;
  }
}

/** False once the extension has failed to load, or its session has ended. */
export const isAlive = (pi: ExtensionAPI): boolean => succeeds(() => pi.getFlag(""));

/** True while Pi still runs the extensions' factories, when nothing can have been switched or stored yet. */
export const isLoading = (pi: ExtensionAPI): boolean => isAlive(pi) && !succeeds(() => pi.getActiveTools());
