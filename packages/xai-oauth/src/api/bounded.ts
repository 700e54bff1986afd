import { USER_AGENT } from "../settings.ts";
import { Fault, type FaultKind, looksLikeHtml } from "./faults.ts";
import { type Fields, fieldsOf, parseFields } from "./json.ts";

export interface Bounds {
  /** The time limit of the whole exchange, body included. */
  timeoutMs: number;
  maxBytes: number;
}

export const MIB = 1024 * 1024;
export const SMALL: Bounds = { timeoutMs: 30_000, maxBytes: 2 * MIB };
/** A model may reason and research for a long time, and each streamed token is an event of its own. */
export const STREAM: Bounds = { timeoutMs: 30 * 60_000, maxBytes: 256 * MIB };

function classifyNetworkError(error: unknown, otherwise: "unreachable" | "cut"): FaultKind {
  const code = error instanceof Error ? fieldsOf(error.cause).code : undefined;
  // Pi's own limit on a silent connection.
  if (code === "UND_ERR_HEADERS_TIMEOUT" || code === "UND_ERR_BODY_TIMEOUT") return "slow";
  // The connection was made and then lost, so xAI may have got the request.
  return code === "ECONNRESET" || code === "UND_ERR_SOCKET" ? "cut" : otherwise;
}

/** `fetch` within bounds, following no redirect. It and its body fail with a Fault, or with the caller's abort. */
export async function boundedFetch(url: string, init: RequestInit, { timeoutMs, maxBytes }: Bounds): Promise<Response> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const explain = (error: unknown, otherwise: "unreachable" | "cut"): unknown =>
    init.signal?.aborted
      ? init.signal.reason
      : new Fault(timeout.aborted ? "slow" : classifyNetworkError(error, otherwise));
  const headers = new Headers(init.headers);
  headers.set("user-agent", USER_AGENT);
  const signal = AbortSignal.any(init.signal ? [init.signal, timeout] : [timeout]);
  const response = await fetch(url, { ...init, headers, signal, redirect: "manual" }).catch((error: unknown) => {
    throw explain(error, "unreachable");
  });
  const reader = (response.body as ReadableStream<Uint8Array> | null)?.getReader();
  if (!reader) return response;
  let size = 0;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await reader.read().catch((error: unknown) => {
        throw explain(error, "cut");
      });
      if (done) return controller.close();
      size += value.length;
      if (size <= maxBytes) return controller.enqueue(value);
      await reader.cancel();
      throw new Fault("large");
    },
    cancel: () => reader.cancel().catch(() => undefined),
  });
  return new Response(body, { status: response.status, headers: response.headers });
}

export async function readFields(response: Response): Promise<Fields> {
  const text = await response.text();
  const fields = parseFields(text);
  if (!fields) throw new Fault(looksLikeHtml(text) ? "html" : "malformed");
  return fields;
}
