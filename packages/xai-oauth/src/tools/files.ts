import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { boundedFetch } from "../api/bounded.ts";
import { isLoopback, isSafeUrl } from "../settings.ts";
import { filesDir } from "../state.ts";
import type { Call } from "./call.ts";

const REDIRECTS = 3;
const DOWNLOAD_MS = 300_000;

/** Saves under a new name, and returns the path. */
export async function saveFile(
  ctx: ExtensionContext,
  kind: string,
  extension: string,
  content: string | Uint8Array,
): Promise<string> {
  const name = `${kind}-${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}.${extension}`;
  await mkdir(filesDir(ctx), { recursive: true });
  await writeFile(join(filesDir(ctx), name), content, { flag: "wx" });
  return join(filesDir(ctx), name);
}

/** Fetches a link that xAI gave. It never carries the token. */
export async function download({ media, signal }: Call, link: string, maxBytes: number): Promise<Buffer> {
  for (let hops = 0, url = link; hops <= REDIRECTS; hops++) {
    if (!isSafeUrl(url) || (isLoopback(url) && !isLoopback(media.baseUrl))) {
      throw new Error("xAI's download link is not an HTTPS address on the internet, so it was not followed.");
    }
    const response = await boundedFetch(url, { signal }, { timeoutMs: DOWNLOAD_MS, maxBytes });
    if (response.ok) return Buffer.from(await response.arrayBuffer());
    await response.body?.cancel();
    const next = response.headers.get("location");
    if (!next) throw new Error(`The download failed with HTTP ${response.status}.`);
    url = URL.parse(next, url)?.href ?? "";
  }
  throw new Error("The download was redirected too often.");
}
