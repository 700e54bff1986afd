// Pi does not say where a command came from, and a menu that was answered on a phone runs one as if it were typed.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { on, PROMPT_CHANNEL } from "@pi-consort/contracts";

/** Gives a test of whether the user has answered a prompt on another surface since they last touched the terminal. */
export function watchForAbsence(pi: ExtensionAPI, getContext: () => ExtensionContext | undefined): () => boolean {
  let stopWaiting: (() => void) | undefined;
  function comeBack(): undefined {
    stopWaiting?.();
    stopWaiting = undefined;
  }
  on(pi.events, PROMPT_CHANNEL, (message) => {
    if (message.type !== "close" || message.surface === undefined) return;
    comeBack();
    if (message.surface !== "pi") stopWaiting = getContext()?.ui.onTerminalInput(comeBack);
  });
  return () => stopWaiting !== undefined;
}
