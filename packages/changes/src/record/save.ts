// Puts what a call did into the store and the session.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { CALL_FILES_ENTRY } from "@pi-consort/session-model/records";
import { readCommit } from "../git/kept.ts";
import { findNetChanges, listFiles } from "../review/describe.ts";
import type { RecordList } from "../steps.ts";
import type { Workspace } from "../workspace.ts";
import type { Place } from "./open-call.ts";

const MAX_FILES_IN_ENTRY = 50;

/** `listsFiles` is false for a call that shows its own diff. */
export async function saveRecord(
  { pi, ctx, store }: Workspace,
  { shownOn, turn }: Place,
  record: RecordList,
  listsFiles: boolean,
): Promise<string> {
  const list = store.saveList({ ...record, commit: record.commit ?? (await readCommit(store.root)) });
  const files =
    listsFiles && (await listFiles(store, await findNetChanges(store, record.steps), ctx.cwd, MAX_FILES_IN_ENTRY));
  const git = record.git?.during === undefined ? record.git?.words : undefined;
  pi.appendEntry(CALL_FILES_ENTRY, { toolCallId: shownOn, turn, root: store.root, list, git, ...files });
  return list;
}

/** A gap is kept in the session alone, since the store may be what failed. */
export function saveGap(pi: ExtensionAPI, root: string, { shownOn, turn }: Place, label: string, reason: string): void {
  pi.appendEntry(CALL_FILES_ENTRY, { toolCallId: shownOn, turn, root, gap: { label, reason } });
}
