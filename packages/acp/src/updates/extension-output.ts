import { cut, plainText } from "@pi-consort/kit/text";
import { joinText } from "@pi-consort/session-model/content";
import type { ContentBlock } from "@pi-consort/session-model/items";

const LABEL = "Extension output:";
const EARLIER = " (it may belong to an earlier request)";
const TRUNCATED = "\n[truncated]";
const MESSAGE_BYTES = 8 * 1024;
const REQUEST_BYTES = 32 * 1024;
export const OVERFLOW = `${LABEL} [more was left out]`;

function withinBytes(text: string): string {
  if (Buffer.byteLength(text) <= MESSAGE_BYTES) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MESSAGE_BYTES - TRUNCATED.length));
  return cut(text, read).slice(0, -1) + TRUNCATED;
}

/** What one request may show of extensions' displayed messages. */
export class OutputBudget {
  private left = REQUEST_BYTES;

  /** The update's text, or undefined if there is none to send. */
  take(content: readonly ContentBlock[], mayBeEarlier = false): string | undefined {
    const text = this.left < 0 ? "" : plainText(joinText(content));
    if (text.trim() === "") return undefined;
    const shown = withinBytes(`${LABEL}${mayBeEarlier ? EARLIER : ""}\n\n${text}`);
    this.left -= Buffer.byteLength(shown);
    return this.left < 0 ? OVERFLOW : shown;
  }
}
