import type { ToolExecutionEndEvent } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";

/**
 * Pi answers a call to an inactive tool with "not found", and an aborted one with "Operation aborted", and no hook may
 * return another result for either. But it builds the model's message from this event's object afterwards.
 */
export function replaceUnrunResult(event: ToolExecutionEndEvent, text: string): void {
  const result: unknown = event.result;
  if (isRecord(result)) result.content = [{ type: "text", text }];
}
