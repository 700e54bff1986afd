import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { KeyId } from "@earendil-works/pi-tui";
import type { LastGood } from "@pi-consort/kit/config";

export const CONFIG_FILE = "clickable-menu.json";

/** Pi binds nothing to it, and a terminal with no keyboard protocol can send it. */
export const DEFAULT_SHORTCUT = "alt+m";

/** What the menu keeps for the length of a session. */
export interface MenuSession {
  pi: ExtensionAPI;
  /** Aborts when the session ends. */
  ended: AbortSignal;
  lastGood: LastGood;
  /** The key that Pi has bound, which changes only on `/reload`. */
  shortcut?: KeyId;
  /** The config's problems as the user last saw them. */
  toldProblems?: string;
  /** Drafts that have made way for a command, the latest last. */
  drafts: string[];
}

export const DESCRIPTION = "Open the menu";

/** The name that Pi gave our command: `menu`, or `menu:2` beside another extension's. */
export function ownCommandName(pi: ExtensionAPI): string | undefined {
  return pi.getCommands().find(({ name, description }) => /^menu(:\d+)?$/.test(name) && description === DESCRIPTION)
    ?.name;
}
