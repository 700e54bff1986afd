// What the user has allowed for this session. It is stored in the session, so that it outlasts a reload.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";

const GRANT_ENTRY = "pi-consort-approvals-grant";

/** A rule by its text, or one call that no rule can stand for, by a key. */
export interface Grant {
  kind: "rule" | "call";
  key: string;
  label: string;
}

function isGrant(value: Record<string, unknown>): value is Record<string, unknown> & Grant {
  return (
    (value.kind === "rule" || value.kind === "call") && typeof value.key === "string" && typeof value.label === "string"
  );
}

export function readGrants({ sessionManager }: ExtensionContext): Map<string, Grant> {
  const grants = new Map<string, Grant>();
  for (const entry of sessionManager.getEntries()) {
    const data = entry.type === "custom" && entry.customType === GRANT_ENTRY ? entry.data : undefined;
    // A fork copies the entries, but is another session.
    if (!isRecord(data) || !isGrant(data) || data.sessionId !== sessionManager.getSessionId()) continue;
    if (data.isRevoked) grants.delete(data.key);
    else grants.set(data.key, { kind: data.kind, key: data.key, label: data.label });
  }
  return grants;
}

export function storeGrant(pi: ExtensionAPI, ctx: ExtensionContext, grant: Grant, isRevoked: boolean): void {
  pi.appendEntry(GRANT_ENTRY, {
    sessionId: ctx.sessionManager.getSessionId(),
    ...grant,
    ...(isRevoked && { isRevoked }),
  });
}
