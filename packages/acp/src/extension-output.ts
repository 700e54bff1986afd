import { cut, plainText } from "@pi-consort/kit/text";

const LABEL = "Extension output:";
const EARLIER = " (it may belong to an earlier request)";
const TRUNCATED = "\n[truncated]";
const MESSAGE_BYTES = 8 * 1024;
const REQUEST_BYTES = 32 * 1024;
export const OVERFLOW = `${LABEL} [more was left out]`;

export type Content = string | readonly { type: string; text?: string }[];

export function textOf(content: Content | undefined): string {
  if (typeof content === "string") return content;
  const blocks: Exclude<Content, string> = Array.isArray(content) ? content : [];
  return blocks.flatMap(({ type, text }) => (type === "text" && typeof text === "string" ? [text] : [])).join("\n");
}

function withinBytes(text: string): string {
  if (Buffer.byteLength(text) <= MESSAGE_BYTES) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MESSAGE_BYTES - TRUNCATED.length));
  return cut(text, read).slice(0, -1) + TRUNCATED;
}

/** What one request may show of extensions' displayed messages. */
export class OutputBudget {
  private left = REQUEST_BYTES;

  /** The update's text, or undefined if there is none to send. */
  take(content: Content, mayBeEarlier = false): string | undefined {
    const text = this.left < 0 ? "" : plainText(textOf(content));
    if (text.trim() === "") return undefined;
    const shown = withinBytes(`${LABEL}${mayBeEarlier ? EARLIER : ""}\n\n${text}`);
    this.left -= Buffer.byteLength(shown);
    return this.left < 0 ? OVERFLOW : shown;
  }
}
