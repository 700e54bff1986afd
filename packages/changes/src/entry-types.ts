import type { CustomEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import { RESTORE_ENTRY } from "@pi-consort/session-model/records";

const PREFIX = "pi-consort-changes-";
/** `{ root, turn }` or `{ root, of }`: an undo or a redo could change nothing, and the next one goes past it. */
export const SKIPPED_ENTRY = `${PREFIX}skipped`;

/** The footer's key for the notice of a restore that was cut off. */
export const CUT_OFF_STATUS = "changes";

export function findLastRecord(branch: readonly SessionEntry[]): CustomEntry | undefined {
  return branch.findLast((one): one is CustomEntry => one.type === "custom" && one.customType.startsWith(PREFIX));
}

/** Undefined unless the branch ends with a restore that did not get to its end. */
export function describeCutOff(branch: readonly SessionEntry[]): string | undefined {
  const entry = findLastRecord(branch);
  if (entry?.customType !== RESTORE_ENTRY) return undefined;
  const wasRedo = isRecord(entry.data) && entry.data.kind === "redo";
  return wasRedo
    ? "A redo was cut off. /redo finishes it."
    : "An undo was cut off. /undo finishes it, and /redo reverses it.";
}

/** The calls of the model's last answer that have no result, as when Pi was killed. */
export function listUnendedCalls(branch: readonly SessionEntry[]): string[] {
  const ended = new Set<string>();
  for (let index = branch.length - 1; index >= 0; index--) {
    const entry = branch[index];
    if (entry?.type !== "message") continue;
    const { message } = entry;
    if (message.role === "toolResult") ended.add(message.toolCallId);
    if (message.role === "assistant")
      return message.content.flatMap((block) => (block.type === "toolCall" && !ended.has(block.id) ? block.id : []));
  }
  return [];
}
