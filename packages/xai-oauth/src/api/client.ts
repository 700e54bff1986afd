import { randomUUID } from "node:crypto";
import { CLIENT, ENDPOINT_RULE, isSafeUrl } from "../settings.ts";
import { boundedFetch, type Bounds, readFields, SMALL } from "./bounded.ts";
import { Fault, faultOf } from "./faults.ts";
import type { Fields } from "./json.ts";
import { withRetries } from "./retry.ts";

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
  /** JSON, or a form. With it, the request is a POST, and counts as paid. */
  body?: string | FormData;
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

/** Sends requests with one credential. A stale token is renewed once, and `withRetries` says what else is repeated. */
export class XaiClient {
  /** Every token that was sent, for redacting what comes back. */
  readonly secrets = new Set<string>();
  private readonly access: Access;

  constructor(access: Access) {
    this.access = { ...access };
  }

  send(endpoint: Endpoint, path: string, request: XaiRequest = {}): Promise<Response> {
    return this.exchange(endpoint, path, request, (response) => Promise.resolve(response));
  }

  json(endpoint: Endpoint, path: string, request: XaiRequest = {}): Promise<Fields> {
    return this.exchange(endpoint, path, request, readFields);
  }

  /** `read` is part of each attempt, so a GET whose body breaks off is repeated too. */
  async exchange<T>(
    endpoint: Endpoint,
    path: string,
    request: XaiRequest,
    read: (response: Response) => Promise<T>,
  ): Promise<T> {
    if (!isSafeUrl(endpoint.baseUrl)) throw new Error(`Nothing was sent: xAI's base URL ${ENDPOINT_RULE}.`);
    const attempt = async (): Promise<T> => read(await this.sendOnce(endpoint, path, request));
    const retry = { paid: Boolean(request.body), signal: request.signal, onThrottle: request.onThrottle };
    try {
      return await withRetries(attempt, retry);
    } catch (error) {
      const stale = error instanceof Fault && error.kind === "login";
      const token = stale ? await this.access.renew?.(this.access.token) : undefined;
      if (!token) throw error;
      this.access.token = token;
      return withRetries(attempt, retry);
    }
  }

  private async sendOnce(endpoint: Endpoint, path: string, request: XaiRequest): Promise<Response> {
    const { body = null, bounds = SMALL } = request;
    const signal = request.finishes ? null : (request.signal ?? null);
    const init = { method: body ? "POST" : "GET", body, signal, headers: this.headersFor(endpoint, request) };
    const response = await boundedFetch(endpoint.baseUrl.replace(/\/+$/, "") + path, init, bounds);
    if (response.ok && !response.headers.get("content-type")?.includes("text/html")) return response;
    const text = await response.text().catch(() => "");
    throw response.ok ? new Fault("html") : faultOf(response.status, text, this.secrets, response.headers);
  }

  private headersFor({ proxy }: Endpoint, request: XaiRequest): Headers {
    const { token } = this.access;
    this.secrets.add(token);
    const headers = new Headers();
    const all = {
      ...this.access.headers,
      ...request.headers,
      ...(proxy && proxyHeaders(this.access, request)),
      ...(typeof request.body === "string" && { "content-type": "application/json" }),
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
