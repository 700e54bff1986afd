// Attached images are too large for localStorage. They are in IndexedDB, and drafts and messages hold their ids.
import { delMany, get, set } from "idb-keyval";
import { IMAGE_TYPES, MAX_IMAGES, MAX_REQUEST_BYTES, type Message } from "../../../protocol/control.ts";
import { createId } from "../../stored.ts";

const MAX_PIXELS_A_SIDE = 2000;
/** Leaves a quarter of a request for the text. */
const MAX_CHARACTERS = (0.75 * MAX_REQUEST_BYTES) / MAX_IMAGES;

type Image = NonNullable<Message["images"]>[number];

function readAsDataUrl(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("The file can't be read."));
    reader.readAsDataURL(file);
  });
}

function drawAsJpeg(bitmap: ImageBitmap, scale: number): string {
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser can't scale it down.");
  // What is transparent would turn black.
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.85);
}

async function fitToLimits(file: File): Promise<string> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("It is not an image that this browser can read.");
  });
  try {
    let scale = Math.min(1, MAX_PIXELS_A_SIDE / Math.max(bitmap.width, bitmap.height));
    const mayFit = scale === 1 && file.size < MAX_CHARACTERS && IMAGE_TYPES.some((type) => type === file.type);
    let url = mayFit ? await readAsDataUrl(file) : undefined;
    for (; url === undefined || url.length > MAX_CHARACTERS; scale *= 0.75) url = drawAsJpeg(bitmap, scale);
    return url;
  } finally {
    bitmap.close();
  }
}

/** Gives the image's id. */
export async function storeImage(file: File): Promise<string> {
  const id = createId();
  await set(id, await fitToLimits(file));
  return id;
}

/** As a `data:` URL. Undefined if the browser has dropped it. */
export const loadImageUrl = (id: string): Promise<string | undefined> => get<string>(id).catch(() => undefined);

export async function loadImage(id: string): Promise<Image | undefined> {
  const [, mimeType, data] = /^data:(.*?);base64,(.*)$/.exec((await loadImageUrl(id)) ?? "") ?? [];
  return data ? { mimeType: mimeType as Image["mimeType"], data } : undefined;
}

export function dropImages(ids: string[]): void {
  if (ids.length > 0) delMany(ids).catch(() => undefined);
}
