import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { CALL_STATUS_CHANNEL, on } from "@pi-consort/contracts";
import { readResult } from "@pi-consort/session-model/content";
import { classifyError } from "@pi-consort/session-model/outcome";
import { CALL_STATUS_ENTRY } from "@pi-consort/session-model/records";

/** Stores that a call was denied or stopped, where its result would read as something else after a resume. */
export function recordEndings(pi: ExtensionAPI): void {
  const denied = new Set<string>();
  on(pi.events, CALL_STATUS_CHANNEL, ({ toolCallId, status }) => {
    if (status === "denied") denied.add(toolCallId);
  });
  pi.on("tool_execution_end", ({ toolCallId, parentToolCallId, result, isError, durationMs }, ctx) => {
    const status = denied.delete(toolCallId) ? "denied" : ctx.signal?.aborted ? "stopped" : undefined;
    if (!isError || !status || parentToolCallId) return;
    if (classifyError(readResult(result, true), durationMs !== undefined).status !== status)
      pi.appendEntry(CALL_STATUS_ENTRY, { toolCallId, status });
  });
}
