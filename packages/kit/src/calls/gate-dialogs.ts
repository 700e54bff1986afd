import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { CALL_STATUS_CHANNEL, emit, on } from "@pi-consort/contracts";
import type { StartListener } from "./start-listener.ts";

/** A gate asks at once. A screen that opens later than this is more likely the user's own, such as a menu. */
const GATE_ASKS_WITHIN_MS = 1000;

/** Says that a call waits while a gate that knows nothing of our channel shows one of Pi's dialogs. */
export function reportGateDialogs(pi: ExtensionAPI): StartListener {
  /** The call that started last, until it shows a sign of running. */
  let gated: { toolCallId: string; since: number } | undefined;
  let reported: string | undefined;
  let isReporting = false;

  function report(toolCallId: string, status: "waiting" | "running"): void {
    isReporting = true;
    emit(pi.events, CALL_STATUS_CHANNEL, { toolCallId, status });
    isReporting = false;
  }

  function forget({ toolCallId }: { toolCallId: string }): void {
    if (gated?.toolCallId === toolCallId) gated = undefined;
  }

  on(pi.events, CALL_STATUS_CHANNEL, ({ toolCallId, status }) => {
    if (isReporting) return;
    // This gate speaks for itself. Once it has let the call pass, the next gate may not.
    if (reported === toolCallId) reported = undefined;
    if (status === "running") gated = { toolCallId, since: Date.now() };
    else forget({ toolCallId });
  });
  pi.on("tool_execution_update", () => void (gated = undefined));
  pi.on("tool_execution_end", forget);
  pi.on("ui_prompt_start", ({ kind }) => {
    if (gated && (kind !== "custom" || Date.now() - gated.since < GATE_ASKS_WITHIN_MS))
      report((reported = gated.toolCallId), "waiting");
  });
  pi.on("ui_prompt_end", () => {
    if (reported !== undefined) report(reported, "running");
    if (gated && reported !== undefined) gated.since = Date.now();
    reported = undefined;
  });
  return ({ toolCallId }) => void (gated = { toolCallId, since: Date.now() });
}
