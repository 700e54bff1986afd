import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, SESSION_TAKEN_CHANNEL } from "@pi-consort/contracts";

/** True if another Pi has the session open. This one is then refused, and its flags must not be stored there. */
export function isSessionTaken(pi: ExtensionAPI, ctx: ExtensionContext): boolean {
  let isTaken = false;
  emit(pi.events, SESSION_TAKEN_CHANNEL, { ctx, taken: () => void (isTaken = true) });
  return isTaken;
}
