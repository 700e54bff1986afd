import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type ExtensionContext, formatSize, truncateHead } from "@earendil-works/pi-coding-agent";
import { messageOf, plainText, shortLine } from "@pi-consort/session-model/text";
import { boundedFetch } from "../api/bounded.ts";
import { Fault, redact } from "../api/faults.ts";
import { isLoopback, isSafeUrl } from "../settings.ts";
import { filesDir } from "../state.ts";
import type { Call } from "./call.ts";
import { mayPass } from "./media-faults.ts";

const REDIRECTS = 3;
const RETRY_PAUSES_MS = [250, 1000, 4000];
const DOWNLOAD_MS = 300_000;

export class DownloadRefused extends Error {}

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

/** xAI's text as a tool returns it. Past Pi's limit, that is its start and the path of a file with all of it. */
export async function fitText(call: Call, kind: "answer" | "transcript", text: string): Promise<string> {
  const whole = redact(plainText(text), call.client.secrets);
  const { content, truncated, totalBytes, maxBytes, firstLineExceedsLimit } = truncateHead(whole);
  if (!truncated) return whole;
  const rest = await saveFile(call.ctx, kind, "md", whole).then(
    (path) => `All ${formatSize(totalBytes)} are in ${path}`,
    (error: unknown) => `The rest could not be saved: ${messageOf(error)}`,
  );
  const head = firstLineExceedsLimit ? shortLine(whole, maxBytes / 4) : content;
  return `${head}\n\n[Truncated. ${rest}]`;
}

async function downloadOnce({ media, signal }: Call, link: string, maxBytes: number): Promise<Buffer> {
  for (let hops = 0, url = link; hops <= REDIRECTS; hops++) {
    if (!isSafeUrl(url) || (isLoopback(url) && !isLoopback(media.baseUrl))) {
      throw new Error("xAI's download link is not an HTTPS address on the internet, so it was not followed.");
    }
    const response = await boundedFetch(url, { signal }, { timeoutMs: DOWNLOAD_MS, maxBytes });
    if (response.ok) return Buffer.from(await response.arrayBuffer());
    await response.body?.cancel();
    if (response.status >= 500 || response.status === 429) throw new Fault("outage");
    const next = response.headers.get("location");
    if (!next) throw new DownloadRefused(`The download failed with HTTP ${response.status}.`);
    url = URL.parse(next, url)?.href ?? "";
  }
  throw new Error("The download was redirected too often.");
}

/** Fetches a link that xAI gave, and tries again after a passing fault. It never carries the token. */
export async function download(call: Call, link: string, maxBytes: number): Promise<Buffer> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await downloadOnce(call, link, maxBytes);
    } catch (error) {
      if (!mayPass(error)) throw error;
    }
    await sleep(pause, undefined, { signal: call.signal });
  }
  return downloadOnce(call, link, maxBytes);
}
