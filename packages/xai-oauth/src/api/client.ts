import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { CLIENT, ENDPOINT_RULE, isSafeUrl } from "../settings.ts";
import { boundedFetch, type Bounds, readFields, SMALL } from "./bounded.ts";
import { Fault, faultOf } from "./faults.ts";
import type { Fields } from "./json.ts";

const THROTTLE_RETRIES = 2;
const LONGEST_WAIT_MS = 60_000;

export interface Access {
  token: string;
  /** Gives the token that replaces a rejected one, if there is any. */
  renew?: (rejected: string) => Promise<string | undefined>;
  headers?: Record<string, string | null>;
  interactive?: boolean;
}

export interface Endpoint {
  baseUrl: string;
  proxy: boolean;
}

export interface XaiRequest {
  /** JSON. With it, the request is a POST. */
  body?: string;
  headers?: Record<string, string>;
  bounds?: Bounds;
  signal?: AbortSignal | undefined;
  /** Once it is sent, `signal` does not cut it. */
  finishes?: boolean;
  /** For `/responses`, which the proxy routes by header. */
  conversation?: { model: string; id: string };
  onThrottle?: (seconds: number) => void;
}

function proxyHeaders({ interactive }: Access, { conversation }: XaiRequest): Record<string, string> {
  return {
    "x-xai-token-auth": "xai-grok-cli",
    "x-grok-client-identifier": CLIENT.name,
    "x-grok-client-version": CLIENT.version,
    "x-authenticateresponse": "authenticate-response",
    "x-grok-client-mode": interactive ? "interactive" : "headless",
    ...(conversation && {
      "x-grok-model-override": conversation.model,
      "x-grok-conv-id": conversation.id,
      "x-grok-session-id": conversation.id,
      "x-grok-req-id": randomUUID(),
    }),
  };
}

/** Undefined if the request must not be repeated. */
function waitBeforeRetry(headers: Headers, retries: number): number | undefined {
  if (retries >= THROTTLE_RETRIES || headers.get("x-should-retry") === "false") return undefined;
  const stated = headers.get("retry-after") ?? "";
  const wait = /^[\d.]+$/.test(stated) ? Number(stated) * 1000 : Date.parse(stated) - Date.now();
  if (Number.isNaN(wait)) return 1000 * 2 ** retries;
  return wait > LONGEST_WAIT_MS ? undefined : Math.max(0, wait);
}

/** Sends requests with one credential. A request is repeated only after a 401, once, and while it is throttled. */
export class XaiClient {
  /** Every token that was sent, for redacting what comes back. */
  readonly secrets = new Set<string>();
  private readonly access: Access;

  constructor(access: Access) {
    this.access = { ...access };
  }

  async send(endpoint: Endpoint, path: string, request: XaiRequest = {}): Promise<Response> {
    if (!isSafeUrl(endpoint.baseUrl)) throw new Error(`Nothing was sent: xAI's base URL ${ENDPOINT_RULE}.`);
    const url = endpoint.baseUrl.replace(/\/+$/, "") + path;
    const { body = null, bounds = SMALL } = request;
    const signal = request.finishes ? null : (request.signal ?? null);
    for (let renewed = false, retries = 0; ;) {
      request.signal?.throwIfAborted();
      const init = { method: body ? "POST" : "GET", body, signal, headers: this.headersFor(endpoint, request) };
      const response = await boundedFetch(url, init, bounds);
      if (response.ok && !response.headers.get("content-type")?.includes("text/html")) return response;
      const text = await response.text().catch(() => "");
      const fault = response.ok ? new Fault("html") : faultOf(response.status, text, this.secrets);
      if (fault.kind === "login" && !renewed) {
        renewed = true;
        const token = await this.access.renew?.(this.access.token);
        if (!token) throw fault;
        this.access.token = token;
        continue;
      }
      const wait = fault.kind === "throttled" ? waitBeforeRetry(response.headers, retries++) : undefined;
      if (wait === undefined) throw fault;
      request.onThrottle?.(Math.ceil(wait / 1000));
      await sleep(wait, undefined, { signal: request.signal });
    }
  }

  async json(endpoint: Endpoint, path: string, request?: XaiRequest): Promise<Fields> {
    return readFields(await this.send(endpoint, path, request));
  }

  private headersFor({ proxy }: Endpoint, request: XaiRequest): Headers {
    const { token } = this.access;
    this.secrets.add(token);
    const headers = new Headers();
    const all = {
      ...this.access.headers,
      ...request.headers,
      ...(proxy && proxyHeaders(this.access, request)),
      ...(request.body && { "content-type": "application/json" }),
      authorization: `Bearer ${token}`,
    };
    for (const [name, value] of Object.entries<string | null>(all)) {
      try {
        if (value !== null) headers.set(name, value);
      } catch {
        // The error would quote the value.
        throw new Error(`Nothing was sent: the ${name} header has a character that HTTP does not allow.`);
      }
    }
    return headers;
  }
}
