// Keeps a masked tool from running, and tells the model and the surfaces why it did not.
import type { ExtensionAPI, ToolCallEventResult, ToolExecutionEndEvent } from "@earendil-works/pi-coding-agent";
import { CALL_STATUS_CHANNEL, emit } from "@pi-consort/contracts";
import { type Call, PendingCalls } from "../pi-workarounds/pending-calls.ts";
import { replaceUnrunResult } from "../pi-workarounds/unrun-calls.ts";
import type { Registry } from "../registry.ts";

export class CallGate {
  private readonly pending = new PendingCalls();
  /** The refusals of the calls that have not ended yet, by call id. */
  private readonly denied = new Map<string, string>();
  private readonly registry: Registry;

  constructor(registry: Registry) {
    this.registry = registry;
  }

  onTurnStart(): void {
    this.pending.endBatch();
  }

  onExecutionStart(pi: ExtensionAPI, call: Call): void {
    if (call.parentToolCallId) return this.pending.noteRunning(call.parentToolCallId);
    this.pending.beginGates(call);
    this.withdrawMaskedCalls(pi);
  }

  onToolCall(pi: ExtensionAPI, call: Call): ToolCallEventResult {
    const reason = this.denyIfMasked(pi, call);
    return reason ? { block: true, reason } : this.pending.letThrough(call, () => this.denyIfMasked(pi, call));
  }

  onRunning({ toolCallId }: Call): void {
    this.pending.noteRunning(toolCallId);
  }

  onExecutionEnd(pi: ExtensionAPI, event: ToolExecutionEndEvent): void {
    const { toolCallId } = event;
    if (event.durationMs === undefined) {
      this.pending.drop(toolCallId);
      const refusal = event.isError ? (this.denied.get(toolCallId) ?? this.denyIfMasked(pi, event)) : undefined;
      if (refusal) replaceUnrunResult(event, refusal);
    } else this.pending.noteRunning(toolCallId);
    this.denied.delete(toolCallId);
    this.registry.sync(pi);
  }

  /**
   * Stops the run if a tool went off after we let its call through. Blocking the call after the last gate is not
   * enough: any result of a later gate replaces ours, and we would not learn of that before the tool ran.
   */
  withdrawMaskedCalls(pi: ExtensionAPI): void {
    const { refusals } = this.registry.activeTools;
    const calls = this.pending.takeWaiting(({ toolName }) => refusals.has(toolName));
    if (calls.length === 0) return;
    this.registry.context?.abort();
    for (const call of calls) this.deny(pi, call);
  }

  private denyIfMasked(pi: ExtensionAPI, call: Call): string | undefined {
    this.registry.sync(pi);
    return this.deny(pi, call);
  }

  private deny(pi: ExtensionAPI, { toolCallId, toolName }: Call): string | undefined {
    const refusal = this.registry.activeTools.refusals.get(toolName);
    if (refusal && !this.denied.has(toolCallId)) {
      this.denied.set(toolCallId, refusal);
      emit(pi.events, CALL_STATUS_CHANNEL, { toolCallId, status: "denied" });
    }
    return refusal;
  }
}
