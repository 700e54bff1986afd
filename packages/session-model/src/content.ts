import type { CallResult, ContentBlock } from "./items.ts";
import { isRecord } from "./record.ts";

export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asNumber = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

/** A message's or a result's content, which may be a bare string. Anything malformed is left out. */
export function readContent(content: unknown): ContentBlock[] {
  if (!Array.isArray(content)) return typeof content === "string" ? [{ type: "text", text: content }] : [];
  return content.filter(isRecord).flatMap(({ type, text, data, mimeType }): ContentBlock[] => {
    if (type === "image") return [{ type, data: asText(data), mimeType: asText(mimeType) }];
    return type === "text" && typeof text === "string" ? [{ type, text }] : [];
  });
}

export function readResult(result: unknown, isError: unknown): CallResult {
  const { content, details } = isRecord(result) ? result : {};
  return { content: readContent(content), details, isError: isError === true };
}

/** The text blocks, without the images. */
export function joinText(content: readonly ContentBlock[]): string {
  const texts = content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  return texts.length === 1 ? (texts[0] ?? "") : texts.join("\n");
}
