import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

/** What each part of the tour works with. */
export interface Stage {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  /** Adds a line to the summary at the end. It says what the model saw, not what should have happened. */
  note(line: string): void;
}

/** Runs a command as if the user had typed it. */
export function typeCommand({ pi }: Stage, line: string): void {
  pi.sendUserMessage(line, { expandPromptTemplates: true });
}
