import { cut, plainText } from "@pi-consort/session-model/text";
import { joinText } from "@pi-consort/session-model/content";
import type { ContentBlock } from "@pi-consort/session-model/items";
import { asPlainText } from "./markdown.ts";
import { MESSAGE_END } from "./outbox.ts";

const LABEL = "Extension output:";
const EARLIER = " (it may belong to an earlier request)";
const TRUNCATED = "\n[truncated]";
const MESSAGE_BYTES = 8 * 1024;
const REQUEST_BYTES = 32 * 1024;
export const OVERFLOW = `${LABEL} [more was left out]`;

const sizeOf = (message: string): number => Buffer.byteLength(message + MESSAGE_END);

/** The fence counts too, and its length depends on the text. */
function withinBytes(heading: string, whole: string): string {
  let text = cut(whole, MESSAGE_BYTES);
  for (let marker = text === whole ? "" : TRUNCATED; ; marker = TRUNCATED) {
    const message = `${heading}\n\n${asPlainText(text)}${marker}`;
    const excess = sizeOf(message) - MESSAGE_BYTES;
    if (excess <= 0) return message;
    text = cut(text, text.length - Math.ceil(excess / 3));
  }
}

/** What one request may show of extensions' displayed messages. */
export class OutputBudget {
  private left = REQUEST_BYTES;

  /** The update's text, or undefined if there is none to send. */
  take(content: readonly ContentBlock[], mayBeEarlier = false): string | undefined {
    const text = this.left < 0 ? "" : plainText(joinText(content));
    if (text.trim() === "") return undefined;
    const shown = withinBytes(LABEL + (mayBeEarlier ? EARLIER : ""), text);
    this.left -= sizeOf(shown);
    return this.left < 0 ? OVERFLOW : shown;
  }
}
