// Pi has no hook between a call's last gate and its start. But a gate that has asked the user goes on only after the
// end of its question has been announced, and no call of a batch starts before all of them have passed their gates.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { on, PROMPT_CHANNEL } from "@pi-consort/contracts";

type OpenCalls = ReadonlyMap<string, { toolName: string; isNested: boolean }>;

/** These open no dialog themselves, so one that opens before they show a sign of life is a gate's. */
const BUILT_IN = new Set(["bash", "powershell", "edit", "write"]);

/** Calls `onRelease` when open calls have waited for the user, just before they start. */
export function watchHeldCalls(pi: ExtensionAPI, open: OpenCalls, onRelease: () => void): void {
  let hasBatchStarted = false;
  let approval: { id: string; toolCallId: string | undefined } | undefined;
  let isGateDialog = false;
  const noneRuns = (heldId?: string): boolean =>
    open.size > 0 && [...open].every(([id, { isNested }]) => id === heldId || (!isNested && !hasBatchStarted));

  pi.on("tool_execution_start", ({ parentToolCallId }) => void (hasBatchStarted = parentToolCallId !== undefined));
  pi.on("tool_execution_update", () => void (hasBatchStarted = true));
  pi.on("tool_result", () => void (hasBatchStarted = true));
  on(pi.events, PROMPT_CHANNEL, (message) => {
    if (message.type === "open" && message.prompt.kind === "approval")
      approval = { id: message.id, toolCallId: message.prompt.toolCallId };
    else if (message.type === "close" && message.id === approval?.id) {
      if (noneRuns(approval.toolCallId)) onRelease();
      approval = undefined;
    }
  });
  pi.on("ui_prompt_start", () => {
    isGateDialog = !approval && noneRuns() && [...open.values()].every(({ toolName }) => BUILT_IN.has(toolName));
  });
  pi.on("ui_prompt_end", () => {
    if (isGateDialog && noneRuns()) onRelease();
    isGateDialog = false;
  });
}
