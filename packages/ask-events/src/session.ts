import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";
import type { LastGood } from "@pi-consort/kit/config";

export const TOOL_NAME = "ask_user";
/** This extension's name on `pi-consort:prompt`, where it shows other extensions' forms. */
export const SURFACE_NAME = "ask-events";

/** What the extension keeps for the length of a session. */
export interface AskSession {
  pi: ExtensionAPI;
  /** Aborts when the session ends. */
  ended: AbortSignal;
  lastGood: LastGood;
  /** The config's problems as the user last saw them. */
  toldProblems?: string;
  /** That of Pi's own editor. */
  completions?: AutocompleteProvider;
  /** Set while `/answer` waits for the model. */
  extraction?: AbortController;
  /** The forms that commands have opened. Pi's abort reaches only a run. */
  commandForms: Set<AbortController>;
}
