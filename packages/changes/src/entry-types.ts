import type { SessionEntry } from "@earendil-works/pi-coding-agent";

const PREFIX = "pi-consort-changes-";
/** A `Restore`. It is stored before the first file is touched. */
export const RESTORE_ENTRY = `${PREFIX}restore`;
/** `{ id, root, list }`: that restore has ended, and this is what it really did. */
export const RESTORED_ENTRY = `${PREFIX}restored`;

/** The type of a branch's last entry of ours. */
export function findLastRecord(branch: readonly SessionEntry[]): string | undefined {
  const entry = branch.findLast((one) => one.type === "custom" && one.customType.startsWith(PREFIX));
  return entry?.type === "custom" ? entry.customType : undefined;
}
