import { fileURLToPath } from "node:url";
import { type ContentBlock, RequestError } from "@agentclientprotocol/sdk";
import type { ImageContent } from "@earendil-works/pi-ai";
import { LINK } from "../link.ts";

function placeOf(uri: string): string {
  const url = URL.parse(uri);
  try {
    return url?.protocol === "file:" ? fileURLToPath(url) + url.hash : uri;
  } catch {
    return uri;
  }
}

/** A mention stays in its place in the sentence, and what it holds follows the text. */
export function toPiPrompt(blocks: ContentBlock[]): { message: string; images: ImageContent[] } {
  const [words, attached, images]: [string[], string[], ImageContent[]] = [[], [], []];
  for (const block of blocks) {
    if (block.type === "text") words.push(block.text);
    else if (block.type === "image") images.push({ type: "image", data: block.data, mimeType: block.mimeType });
    else if (block.type === "resource_link") words.push(placeOf(block.uri));
    else if (block.type === "resource") {
      const { resource } = block;
      const place = placeOf(resource.uri);
      words.push(place);
      if ("text" in resource) attached.push(`<file name=${JSON.stringify(place)}>\n${resource.text}\n</file>`);
      else if (resource.mimeType?.startsWith("image/"))
        images.push({ type: "image", data: resource.blob, mimeType: resource.mimeType });
    } else throw RequestError.invalidParams(undefined, "Pi takes text, images and files, but no audio");
  }
  const text = words.reduce((all, next) => (/\S$/.test(all) && /^\S/.test(next) ? `${all} ${next}` : all + next), "");
  // Pi ends a command's name only at a space, and a user's text must not reach the companion.
  const message = [text, ...attached].join("\n\n").replace(/^\s*(\/\S+)\s?/, "$1 ");
  if (message.trim() === "" && images.length === 0) throw RequestError.invalidParams(undefined, "the prompt is empty");
  return { message: message.startsWith(LINK) ? ` ${message}` : message.trimEnd(), images };
}
