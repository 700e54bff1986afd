// Pi has no codes for a stream's errors. It tells them apart by their wording, and so must we.
import { type AssistantMessage, isRetryableAssistantError } from "@earendil-works/pi-ai";

const NOT_REPEATED = "It was not sent again, to avoid double billing.";

/** What went wrong with the stream itself, given Pi's message. Undefined for any other error. */
export function classifyStreamError(text: string): "cut" | "malformed" | undefined {
  if (/ended (without|before)/.test(text)) return "cut";
  return text.includes("malformed server-sent") ? "malformed" : undefined;
}

/** Sets the message's error. Pi repeats a request whose error sounds temporary, unless that speaks of billing. */
export function setErrorWithoutRetry(message: AssistantMessage, text: string): void {
  message.errorMessage = text;
  if (isRetryableAssistantError(message)) message.errorMessage = `${text} ${NOT_REPEATED}`;
}
