import type { ExtensionAPI, ExtensionContext, SessionCompactFailedEvent } from "@earendil-works/pi-coding-agent";
import { COMPACTION_FAILED_ENTRY } from "@pi-consort/session-model/records";
import { hideSecrets } from "@pi-consort/session-model/secrets";
import { shortLine } from "@pi-consort/session-model/text";

/** Each surface hears of the same failure, one straight after the other. */
const SAME_FAILURE_MS = 5000;

export function recordCompactionFailure(
  pi: ExtensionAPI,
  { aborted, errorMessage = "" }: SessionCompactFailedEvent,
  ctx: ExtensionContext,
): void {
  const last = ctx.sessionManager.getLeafEntry();
  const isRecorded =
    last?.type === "custom" &&
    last.customType === COMPACTION_FAILED_ENTRY &&
    Date.now() - Date.parse(last.timestamp) < SAME_FAILURE_MS;
  if (aborted || isRecorded) return;
  const reason = hideSecrets(shortLine(errorMessage, 2000));
  pi.appendEntry(COMPACTION_FAILED_ENTRY, {
    error: /compaction failed/i.test(reason) ? reason : `Compaction failed: ${reason}`,
  });
}
