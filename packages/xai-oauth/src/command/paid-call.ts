import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Connection } from "../api/connection.ts";
import type { XaiSession } from "../state.ts";
import type { Call } from "../tools/call.ts";

export interface CommandScope {
  session: XaiSession;
  ctx: ExtensionContext;
  connection: Connection;
  signal: AbortSignal;
}

/** Does a tool's work for a command. No tool result carries its cost, so that is added to the session's total here. */
export async function runPaidCall<Value>(
  { session, ctx, connection, signal }: CommandScope,
  model: string,
  work: (call: Call) => Promise<Value>,
): Promise<Value> {
  const call: Call = { ...connection, ctx, signal, progress: () => undefined };
  try {
    return await work(call);
  } finally {
    if (call.usage && !session.ended.aborted) {
      session.pi.appendUsage({ kind: "xai-tools", provider: connection.model.provider, model, usage: call.usage });
    }
  }
}
