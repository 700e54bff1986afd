import { readFile } from "node:fs/promises";
import { MIB } from "../api/bounded.ts";
import { findWorkspaceFile } from "./workspace-file.ts";

const MAX_BYTES = 10 * MIB;

/** By the content, whatever the name says. */
export function imageTypeOf(bytes: Buffer): "png" | "jpeg" | "webp" | undefined {
  const head = bytes.toString("latin1", 0, 12);
  if (head.startsWith("\x89PNG\r\n\x1a\n")) return "png";
  if (head.startsWith("\xff\xd8\xff")) return "jpeg";
  return head.startsWith("RIFF") && head.slice(8) === "WEBP" ? "webp" : undefined;
}

export function toDataUrl(name: string, bytes: Buffer): string {
  const type = imageTypeOf(bytes);
  if (bytes.length > MAX_BYTES) throw new Error(`${name} is over the limit of 10 MiB.`);
  if (!type) throw new Error(`${name} is not a PNG, JPEG or WebP image.`);
  return `data:image/${type};base64,${bytes.toString("base64")}`;
}

async function fromFile(cwd: string, path: string): Promise<string> {
  const { realPath, name, size } = await findWorkspaceFile(cwd, path);
  if (size > MAX_BYTES) throw new Error(`${name} is over the limit of 10 MiB.`);
  return toDataUrl(name, await readFile(realPath));
}

function fromDataUrl(url: string): string {
  const prefix = /^data:[^,]*;base64,/i.exec(url)?.[0];
  if (!prefix) throw new Error("A data URL must be in base64.");
  return toDataUrl("The data URL", Buffer.from(url.slice(prefix.length), "base64"));
}

/** A web address is left for xAI to fetch. */
export async function imageUrlOf(cwd: string, source: string): Promise<string> {
  if (/^https?:\/\//i.test(source)) return source;
  return /^data:/i.test(source) ? fromDataUrl(source) : fromFile(cwd, source);
}

export async function pictureOf(cwd: string, picture: { path?: string; data_url?: string }): Promise<{ url: string }> {
  if (picture.path && !picture.data_url) return { url: await fromFile(cwd, picture.path) };
  if (picture.data_url && !picture.path) return { url: fromDataUrl(picture.data_url) };
  throw new Error("Give each image either a path or a data_url.");
}
