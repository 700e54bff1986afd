import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** False once the extension has failed to load, or its session has ended. Pi says so only by throwing. */
export function isAlive(pi: ExtensionAPI): boolean {
  try {
    pi.getFlag("");
    return true;
  } catch {
    return false;
  }
}
