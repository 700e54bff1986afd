// xAI's API, subscription proxy and token endpoint on loopback, after their published shapes. Nothing in it is real.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { type Body, type ChatReply, responseTo, streamEvents } from "./fake-xai-responses.ts";

export interface XaiCall {
  path: string;
  headers: IncomingHttpHeaders;
  body: Body;
}

export type Override = (response: ServerResponse, call: XaiCall) => void;

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
export const MP4 = Buffer.from("\0\0\0\x18ftypmp42 not a real video");
export const MP3 = Buffer.concat([Buffer.from([0xff, 0xfb, 0x90, 0x00]), Buffer.alloc(413)]);
export const WAV = Buffer.from("RIFF\x24\0\0\0WAVEfmt not real sound");

export function reply(status: number, body: string | object, headers: Record<string, string> = {}): Override {
  const type = typeof body === "string" ? "text/html" : "application/json";
  return (response) =>
    response
      .writeHead(status, { "content-type": type, ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));
}

const invalid = (error: string): Override => reply(400, { code: "invalid-argument", error });

/** A multipart form's fields, with a file as its bytes. Like xAI, it reads nothing after the file. */
async function readMultipart(raw: Buffer, headers: IncomingHttpHeaders): Promise<Body> {
  const received = new Response(new Uint8Array(raw), { headers: { "content-type": headers["content-type"] ?? "" } });
  const body: Body = {};
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The warning is for servers with large uploads.
  for (const [name, value] of await received.formData()) {
    body[name] = typeof value === "string" ? value : Buffer.from(await value.arrayBuffer());
    if (name === "file") break;
  }
  return body;
}

function speak({ text, language, output_format: format }: Body): Override {
  if (typeof text !== "string" || !language) return invalid("text and language are required");
  const wav = (format as Body | undefined)?.codec === "wav";
  return (response) =>
    response.writeHead(200, { "content-type": wav ? "audio/wav" : "audio/mpeg" }).end(wav ? WAV : MP3);
}

function transcribe({ file, language, format }: Body): Override {
  if (!Buffer.isBuffer(file)) return invalid("file is required");
  if (format === "true" && !language) return invalid("format requires language");
  return reply(200, { text: `The tide is in at ${format === "true" ? "6" : "six"}.`, language: "en", duration: 36 });
}

export class FakeXai {
  static readonly KEY = "fake-secret-key";
  readonly calls: XaiCall[] = [];
  /** The bearer tokens that it takes. */
  readonly tokens = new Set([FakeXai.KEY, "secret-access-1"]);
  /** What the model says in the next chat requests. Then it says "Done." */
  readonly chat: ChatReply[] = [];
  /** Each answers the next request whose path ends so, once. `tool` stands for a tool's `/responses`. */
  readonly overrides: [string, Override][] = [];
  videoReady = true;
  rotates = true;
  /** The lowest client version that the proxy takes. Lower it to see what is behind the gate. */
  versionFloor = "1.0.13";
  url = "";
  private issued = 1;
  private refreshToken = "secret-refresh-1";
  private readonly server = createServer((request, response) => {
    void buffer(request).then(async (bytes) => {
      const raw = bytes.toString();
      const body = request.headers["content-type"]?.startsWith("multipart/")
        ? await readMultipart(bytes, request.headers)
        : ((raw.startsWith("{") ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw))) as Body);
      const call = { path: request.url?.split("?")[0] ?? "", headers: request.headers, body };
      this.calls.push(call);
      const kind = call.path.endsWith("/responses") && !body.prompt_cache_key ? "tool" : call.path;
      const index = this.overrides.findIndex(([ending]) => kind.endsWith(ending));
      (this.overrides.splice(index, index < 0 ? 0 : 1)[0]?.[1] ?? this.route(call))(response, call);
    });
  });

  get apiUrl(): string {
    return `${this.url}/api/v1`;
  }

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private refresh(body: Body): Override {
    if (body.refresh_token !== this.refreshToken) return reply(400, { error: "invalid_grant" });
    const access = `secret-access-${++this.issued}`;
    this.tokens.add(access);
    if (this.rotates) this.refreshToken = `secret-refresh-${this.issued}`;
    return reply(200, {
      access_token: access,
      expires_in: 21_600,
      ...(this.rotates && { refresh_token: this.refreshToken }),
    });
  }

  private route(call: XaiCall): Override {
    const { path, headers, body } = call;
    if (path === "/oauth2/token") return this.refresh(body);
    if (path.startsWith("/files/")) return (response) => response.end(path.endsWith(".mp4") ? MP4 : PNG);
    const isProxy = path.startsWith("/proxy/");
    if (
      !this.tokens.has(headers.authorization?.slice(7) ?? "") ||
      (isProxy && headers["x-xai-token-auth"] !== "xai-grok-cli")
    ) {
      return isProxy
        ? reply(401, { error: "Invalid or expired credentials" })
        : reply(403, { code: "unauthenticated:bad-credentials", error: "The access token could not be validated." });
    }
    const version = /^\d+\.\d+\.\d+/.exec(String(headers["x-grok-client-version"]))?.[0];
    if (isProxy && (!version || version.localeCompare(this.versionFloor, "en", { numeric: true }) < 0)) {
      const advice = `Please update to version ${this.versionFloor} or later.`;
      return reply(426, { error: `Your Grok CLI version (${version ?? "none"}) is outdated. ${advice}` });
    }
    if (path.endsWith("/v1/responses")) {
      const answer = responseTo(body, body.prompt_cache_key ? (this.chat.shift() ?? "Done.") : undefined);
      return typeof answer === "string" ? invalid(answer) : streamEvents(answer);
    }
    if (path === "/api/v1/tts") return speak(body);
    if (path === "/api/v1/stt") return transcribe(body);
    if (path === "/api/v1/videos/job-1" && !this.videoReady) return reply(202, { status: "pending", progress: 40 });
    const json = this.json(call);
    return reply(json ? 200 : 404, json ?? { error: "Not found" });
  }

  private json({ path, headers, body }: XaiCall): object | undefined {
    const image =
      body.response_format === "b64_json" ? { b64_json: PNG.toString("base64") } : { url: `${this.url}/files/a.png` };
    const images = {
      data: Array.from({ length: Number(body.n ?? 1) }, () => image),
      usage: { cost_in_usd_ticks: 4e8 },
    };
    const video = { url: `${this.url}/files/a.mp4`, duration: 6, respect_moderation: true };
    const routes: Record<string, object | undefined> = {
      "/api/v1/models": { object: "list", data: API_MODELS },
      "/api/v1/images/generations": images,
      "/api/v1/images/edits": images,
      "/api/v1/image-generation-models": { models: [{ id: "grok-imagine-image-2.0" }] },
      "/api/v1/video-generation-models": { models: [{ id: "grok-imagine-video-1.5" }] },
      "/api/v1/videos/generations": { request_id: "job-1" },
      "/api/v1/videos/job-1": { status: "done", video },
      "/api/v1/tts/voices": { voices: [{ voice_id: "eve" }, { voice_id: "ara" }] },
      "/proxy/v1/models-v2": {
        data: [{ model: "grok-4.7" }, { model: "grok-4.7-build-fast", api_backend: "responses" }],
      },
      "/proxy/v1/user": { userId: "user-1", subscriptionTier: "SuperGrok" },
      "/proxy/v1/billing": headers["x-userid"] === "user-1" ? BILLING : undefined,
    };
    return routes[path];
  }
}

/** Prices are in cents for 100 million tokens. `grok-5` stands for a model that Pi does not know yet. */
const API_MODELS = [
  {
    id: "grok-4.7",
    aliases: [],
    context_length: 500_000,
    capabilities: { reasoning_effort: ["low", "medium", "high", "xhigh"] },
    prompt_text_token_price: 20_000,
    cached_prompt_text_token_price: 5000,
    completion_text_token_price: 60_000,
  },
  {
    id: "grok-5",
    aliases: ["grok-5-latest", "grok-latest"],
    context_length: 2_000_000,
    capabilities: { reasoning_effort: ["none", "low", "high"] },
    prompt_text_token_price: 30_000,
    cached_prompt_text_token_price: 7500,
    completion_text_token_price: 150_000,
    long_context_threshold: 200_000,
    prompt_text_token_price_long_context: 60_000,
    cached_prompt_text_token_price_long_context: 0,
    completion_text_token_price_long_context: 300_000,
  },
  { id: "grok-imagine-image", aliases: [], context_length: null, image_price: 2e8 },
];

const BILLING = {
  config: {
    creditUsagePercent: 42.5,
    currentPeriod: { type: "USAGE_PERIOD_TYPE_WEEKLY", start: "2026-01-05T00:00:00Z", end: "2026-01-12T00:00:00Z" },
    onDemandCap: { val: 2000 },
    onDemandUsed: {},
    prepaidBalance: { val: -550 },
    isUnifiedBillingUser: true,
    history: [
      {
        billingCycle: { year: 2025, month: 12 },
        includedUsed: { val: 300 },
        onDemandUsed: {},
        totalUsed: { val: 300 },
      },
    ],
  },
};
