import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { emit, PROMPT_CHANNEL } from "@pi-consort/contracts";
import { onPromptMessage, PI_SURFACE } from "@pi-consort/contracts/prompt";

/** A prompt's timeout, as a view has it. */
export interface Countdown {
  /** Undefined once the user has started to answer, on any surface. */
  expiresAt(): number | undefined;
  stop(): void;
}

/** For the asker's own view of a prompt that has just opened. `askUser` keeps the timer itself. */
export function followTimeout(pi: ExtensionAPI, id: string, timeoutMs: number): Countdown {
  let expiresAt: number | undefined = Date.now() + timeoutMs;
  const stopListening = onPromptMessage(pi, (message) => {
    if ((message.type !== "answering" && message.type !== "close") || message.id !== id) return;
    expiresAt = undefined;
    stopListening();
  });
  return {
    expiresAt: () => expiresAt,
    stop() {
      if (expiresAt !== undefined) emit(pi.events, PROMPT_CHANNEL, { type: "answering", id, surface: PI_SURFACE });
    },
  };
}
