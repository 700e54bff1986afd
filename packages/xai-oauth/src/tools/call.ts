import type { Usage } from "@earendil-works/pi-ai";
import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/connection.ts";
import type { Bounds } from "../api/bounded.ts";
import type { XaiRequest } from "../api/client.ts";

export type Result = AgentToolResult<{ citations?: string[]; files?: string[]; responseId?: string | undefined }>;

/** What a tool works with while it runs. */
export interface Call extends Connection {
  ctx: ExtensionContext;
  signal: AbortSignal;
  progress(text: string): void;
  /** Set as soon as xAI states it, so that a call which fails later still reports what it cost. */
  usage?: Usage;
}

/** A request that stops with the call, and says so while it waits out a throttle. */
export function paidRequest(call: Call, body: string | FormData, bounds: Bounds): XaiRequest {
  const onThrottle = (seconds: number): void => call.progress(`xAI is throttling. Trying again in ${seconds} s…`);
  return { body, bounds, signal: call.signal, onThrottle };
}
