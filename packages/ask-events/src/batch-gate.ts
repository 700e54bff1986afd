import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { CALL_STATUS_CHANNEL, emit, isAskResult } from "@pi-consort/contracts";
import { TOOL_NAME } from "./session.ts";

const NOT_ASKED = "the user could not be asked";

function whyUnanswered(details: unknown, isError: boolean): string | undefined {
  // Another extension has blocked the call, or replaced its result.
  if (!isAskResult(details)) return isError ? NOT_ASKED : undefined;
  if (details.timedOut) return "nobody answered in time";
  if (details.cancelled) return (details.cancelReason ?? details.error) ? NOT_ASKED : "the user cancelled the form";
  if (details.mode === "elaborate") return "the user wants more explanation first";
  return Object.keys(details.answers).length === 0 ? "the user answered none of the questions" : undefined;
}

/** The calls that follow `ask_user` in a batch were issued before the answer, so without an answer they don't run. */
export function blockCallsAfterUnansweredForm(pi: ExtensionAPI): void {
  let why: string | undefined;
  pi.on("tool_execution_end", ({ toolName, result, isError }) => {
    if (toolName === TOOL_NAME) why ??= whyUnanswered((result as { details?: unknown }).details, isError);
  });
  pi.on("turn_start", () => void (why = undefined));
  pi.on("tool_call", ({ toolCallId }) => {
    if (!why) return undefined;
    emit(pi.events, CALL_STATUS_CHANNEL, { toolCallId, status: "denied" });
    const reason = `This call did not run: you issued it before ${TOOL_NAME} had an answer, and ${why}. Read that result before you decide whether to issue it again.`;
    return { block: true, reason };
  });
}
