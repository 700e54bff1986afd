import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/**
 * Runs an extension's command at once, and queues a prompt template or a skill behind a run. Pi's manual says that with
 * `deliverAs` the line reaches the model as plain text, but Pi runs or expands it first.
 */
export function runOrQueueCommand(pi: ExtensionAPI, line: string): void {
  pi.sendUserMessage(line, { expandPromptTemplates: true, deliverAs: "followUp" });
}
