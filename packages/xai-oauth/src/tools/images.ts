import { resizeImage } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@pi-consort/session-model/text";
import { MIB } from "../api/bounded.ts";
import { Fault } from "../api/faults.ts";
import { type Fields, numberOf, recordsOf, stringOf } from "../api/json.ts";
import { type Call, paidRequest, type Result } from "./call.ts";
import { usageOf } from "./cost.ts";
import type { Arguments } from "./definitions.ts";
import { download, saveFile } from "./files.ts";
import { imageTypeOf, pictureOf } from "./input-image.ts";
import { isModerated, mayPass, ModerationError } from "./media-faults.ts";

export const IMAGE_MODEL = "grok-imagine-image-2.0";
const BOUNDS = { timeoutMs: 300_000, maxBytes: 128 * MIB };
const PREVIEW = { maxWidth: 1024, maxHeight: 1024, maxBytes: MIB };

async function bytesOf(call: Call, image: Fields): Promise<Buffer> {
  const link = stringOf(image.url);
  const encoded = stringOf(image.b64_json) ?? "";
  return link && !encoded ? download(call, link, 32 * MIB) : Buffer.from(encoded, "base64");
}

async function makeImages(call: Call, path: string, request: Fields, inputs = 0): Promise<Result> {
  call.progress("Making the image…");
  const each = request.model === "grok-imagine-image" ? 0.02 : 0.04;
  const listPrice = (made: number): { dollars: number } => ({ dollars: made * each + inputs * 0.01 });
  const body = JSON.stringify({ ...request, response_format: "b64_json" });
  const reply = await call.client.json(call.media, path, paidRequest(call, body, BOUNDS)).catch((error: unknown) => {
    if (!isModerated(error)) throw error;
    call.usage = usageOf(error.usage, listPrice(numberOf(request.n) ?? 1));
    throw new ModerationError("image");
  });
  const images = recordsOf(reply.data).slice(0, 10);
  call.usage = usageOf(reply.usage, listPrice(images.length));
  if (images.length === 0) throw new Fault("malformed");

  const [files, lines, previews]: [string[], string[], Result["content"]] = [[], [], []];
  // All are paid for, so one that fails must not lose the others.
  for (const image of images) {
    try {
      const bytes = await bytesOf(call, image);
      const type = imageTypeOf(bytes);
      if (!type) throw new Error("What xAI sent is not an image. Moderation may have withheld it.");
      const file = await saveFile(call.ctx, "image", type, bytes);
      files.push(file);
      lines.push(`Saved ${file}`);
      const preview = await resizeImage(bytes, `image/${type}`, PREVIEW);
      if (preview) previews.push({ type: "image", data: preview.data, mimeType: preview.mimeType });
    } catch (error) {
      const link = mayPass(error) && URL.parse(stringOf(image.url) ?? "")?.href;
      lines.push(
        link ? `The image is paid for, but its download failed. For a while it is at ${link}` : messageOf(error),
      );
    }
  }
  const content: Result["content"] = [{ type: "text", text: lines.join("\n") }, ...previews];
  return { content, details: { files }, isError: files.length === 0 };
}

export function generateImage(call: Call, args: Arguments<"xai_generate_image">): Promise<Result> {
  return makeImages(call, "/images/generations", {
    model: stringOf(args.model) ?? IMAGE_MODEL,
    prompt: args.prompt,
    n: args.n ?? 1,
  });
}

export async function editImage(call: Call, args: Arguments<"xai_edit_image">): Promise<Result> {
  const images = await Promise.all(args.image.map((picture) => pictureOf(call.ctx.cwd, picture)));
  const sources = images.length === 1 ? { image: images[0] } : { images };
  const request = { model: IMAGE_MODEL, prompt: args.prompt, aspect_ratio: args.aspect_ratio, ...sources };
  return makeImages(call, "/images/edits", request, images.length);
}
