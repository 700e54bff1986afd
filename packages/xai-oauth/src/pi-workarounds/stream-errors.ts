// Pi has no codes for a stream's errors. It tells them apart by their wording, and so must we.
import { type AssistantMessage, isRetryableAssistantError } from "@earendil-works/pi-ai";

const NOT_REPEATED = "It was not sent again, to avoid double billing.";
const ASK_TO_RETRY = "(service unavailable)";
const ASK_TO_COMPACT = "(request_too_large)";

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

/** Sets an error after which Pi sends the request again, as often as the user's `retry` settings say. */
export function setErrorWithRetry(message: AssistantMessage, text: string): void {
  message.errorMessage = `${text} ${ASK_TO_RETRY}`;
}

/** Sets an error after which Pi compacts the conversation, and then sends it again. */
export function setOverflowError(message: AssistantMessage, text: string): void {
  message.errorMessage = `${text} ${ASK_TO_COMPACT}`;
}
