// An editor's prompt as Pi takes it.
import { isUtf8 } from "node:buffer";
import { fileURLToPath } from "node:url";
import { type ContentBlock, type EmbeddedResource, RequestError } from "@agentclientprotocol/sdk";
import type { ImageContent } from "@earendil-works/pi-ai";
import { LINK } from "../link.ts";
import { ATTACHMENT_START } from "../title.ts";

export interface EditorPrompt {
  message: string;
  images: ImageContent[];
  /** The name of the command that `message` runs, if it is a known one. */
  command?: string;
  /** What the editor added as text of its own. A command and an answer must do without it. */
  context?: string;
  /** What the user typed, if there is such context. */
  ownWords?: string;
  /** The attached files that the model can't read. */
  leftOut: string[];
}

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** How CodeCompanion starts a block of context, which may come after the user's words. */
const SHARED_CONTEXT = /^Sharing (`|the following )/;

const nameIn = (text: string): string => /^\s*\/(\S+)/.exec(text)?.[1] ?? "";

function placeOf(uri: string): string {
  const url = URL.parse(uri);
  try {
    return url?.protocol === "file:" ? fileURLToPath(url) + url.hash : uri;
  } catch {
    return uri;
  }
}

function readText(resource: EmbeddedResource["resource"]): string | undefined {
  if ("text" in resource) return resource.text;
  const bytes = Buffer.from(resource.blob, "base64");
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

/** A mention stays in its place in the sentence, and what it holds follows the text. */
function readPassage(blocks: ContentBlock[], { images, leftOut }: Pick<EditorPrompt, "images" | "leftOut">): string {
  let [words, attached] = ["", ""];
  const add = (next: string): void =>
    void (words += /\S$/.test(words.slice(-1)) && /^\S/.test(next) ? ` ${next}` : next);
  for (const block of blocks) {
    if (block.type === "text") add(block.text);
    else if (block.type === "image") images.push({ type: "image", data: block.data, mimeType: block.mimeType });
    else if (block.type === "resource_link") add(placeOf(block.uri));
    else if (block.type === "resource") {
      const { resource } = block;
      const place = placeOf(resource.uri);
      add(place);
      if ("blob" in resource && resource.mimeType && IMAGE_TYPE.test(resource.mimeType)) {
        images.push({ type: "image", data: resource.blob, mimeType: resource.mimeType });
        continue;
      }
      const text = readText(resource);
      if (text === undefined) leftOut.push(place);
      else attached += `${ATTACHMENT_START}${JSON.stringify(place)}>\n${text}\n</file>`;
    } else throw RequestError.invalidParams(undefined, "Pi takes text, images and files, but no audio");
  }
  return words + attached;
}

/** One message has text on both sides of a mention. Text straight after text starts a passage, and so does a command. */
function splitPassages(blocks: ContentBlock[], commands: ReadonlySet<string>): ContentBlock[][] {
  const passages: ContentBlock[][] = [];
  for (const [index, block] of blocks.entries()) {
    const startsOne =
      block.type === "text" &&
      (blocks[index - 1]?.type === "text" || (block.text.startsWith("/") && commands.has(nameIn(block.text))));
    if (startsOne || index === 0) passages.push([]);
    passages.at(-1)?.push(block);
  }
  return passages;
}

export const mayHaveCommand = (blocks: ContentBlock[]): boolean =>
  blocks.some((block) => block.type === "text" && nameIn(block.text) !== "");

export function readPrompt(blocks: ContentBlock[], commands: ReadonlySet<string>): EditorPrompt {
  const attachments = { images: [], leftOut: [] };
  const passages = splitPassages(blocks, commands).map((passage) => readPassage(passage, attachments));
  const [first = ""] = passages;
  const ownAt = passages.findLastIndex((text) => !SHARED_CONTEXT.test(text));
  const commandAt = commands.has(nameIn(first)) ? 0 : passages.findLastIndex((text) => commands.has(nameIn(text)));
  const text = passages.slice(Math.max(0, commandAt)).filter(Boolean).join("\n\n");
  // Pi ends a command's name only at a space.
  const message = (commandAt < 0 ? text : text.replace(/^\s*(\/\S+)\s*/, "$1 ")).trimEnd();
  if (message === "" && attachments.images.length === 0)
    throw RequestError.invalidParams(undefined, "the prompt is empty");
  return {
    ...attachments,
    // A user's text must not reach the companion.
    message: message.startsWith(LINK) ? ` ${message}` : message,
    command: commandAt < 0 ? undefined : nameIn(text),
    context: (commandAt < 0 ? passages.toSpliced(ownAt, 1) : passages.slice(0, commandAt)).join("\n\n"),
    ownWords: passages.length > 1 && commandAt < 0 ? passages.at(ownAt) : undefined,
  };
}
