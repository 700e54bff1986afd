import type { Usage } from "@earendil-works/pi-ai";
import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/connection.ts";

export type Result = AgentToolResult<{ citations?: string[]; files?: string[]; responseId?: string | undefined }>;

/** What a tool works with while it runs. */
export interface Call extends Connection {
  ctx: ExtensionContext;
  signal: AbortSignal;
  progress(text: string): void;
  /** Set as soon as xAI states it, so that a call which fails later still reports what it cost. */
  usage?: Usage;
}

export function throttleNotice(call: Call): (seconds: number) => void {
  return (seconds) => call.progress(`xAI is throttling. Trying again in ${seconds} s…`);
}
