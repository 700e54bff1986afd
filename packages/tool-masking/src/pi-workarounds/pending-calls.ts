// Pi has no hook between a call's last gate and its start, and no event for either. This works out which calls we
// have let through that may not have started, from two things that Pi does not document:
// - It runs the gates of every call in a parallel batch first, and then starts the calls in order.
// - It reads `block` of a handler's result at once, and again after the last gate unless a later result replaced it.
import type { ToolCallEventResult } from "@earendil-works/pi-coding-agent";

export interface Call {
  toolCallId: string;
  toolName: string;
  parentToolCallId?: string;
}

export class PendingCalls {
  /** The calls that we let through and later gates may still hold: one of the model's at most, and nested ones. */
  private readonly held = new Map<string, Call>();
  /** The model's calls that are past their gates, in the order in which they start. */
  private cleared: Call[] = [];
  /** The model's call whose gates are running. Nothing of its batch starts before they end. */
  private atGates: string | undefined;

  /** Pi turns to the model's next call, so the one before it is past its gates. */
  beginGates({ toolCallId }: Call): void {
    const previous = this.atGates === undefined ? undefined : this.held.get(this.atGates);
    if (previous && this.held.delete(previous.toolCallId)) this.cleared.push(previous);
    this.atGates = toolCallId;
  }

  /** Returns a `tool_call` result that lets the call through, and asks `findRefusal` again after the last gate. */
  letThrough(call: Call, findRefusal: () => string | undefined): ToolCallEventResult {
    this.held.set(call.toolCallId, call);
    let reads = 0;
    let reason: string | undefined;
    const isBlocked = (): boolean => {
      if (++reads !== 2) return reason !== undefined;
      this.held.delete(call.toolCallId);
      reason = findRefusal();
      if (reason === undefined && !call.parentToolCallId) this.cleared.push(call);
      if (reason === undefined && this.atGates === call.toolCallId) this.atGates = undefined;
      return reason !== undefined;
    };
    return {
      get block() {
        return isBlocked();
      },
      get reason() {
        return reason;
      },
    };
  }

  /** The call ended without running. The rest of its batch may still wait, for other handlers of that event. */
  drop(toolCallId: string): void {
    this.held.delete(toolCallId);
  }

  /** If one of the model's calls runs, its whole batch has started. */
  noteRunning(toolCallId: string): void {
    if (this.atGates === toolCallId || this.cleared.some((call) => call.toolCallId === toolCallId)) this.endBatch();
    this.held.delete(toolCallId);
  }

  endBatch(): void {
    if (this.atGates !== undefined) this.held.delete(this.atGates);
    this.atGates = undefined;
    this.cleared = [];
  }

  /** Forgets and returns the calls that match and may not have started. */
  takeWaiting(matches: (call: Call) => boolean): Call[] {
    // Once the gates have ended the first call starts at once, but it may switch off a tool before the next starts.
    const waiting = [...this.cleared.slice(this.atGates === undefined ? 1 : 0), ...this.held.values()].filter(matches);
    for (const { toolCallId } of waiting) this.held.delete(toolCallId);
    if (waiting.length > 0) this.cleared = this.cleared.filter((call) => !waiting.includes(call));
    return waiting;
  }
}
