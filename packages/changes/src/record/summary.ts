import { describeTurnFiles, type TurnFiles } from "@pi-consort/session-model/changes/of-turn";
import { TURN_FILES_ENTRY } from "@pi-consort/session-model/records";
import { describeChanges, findNetChanges, withoutDiff } from "../review/describe.ts";
import { listsOf } from "../history.ts";
import { stepsOf } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";

const MAX_FILES = 3;

/** Ends a turn with one line of what it changed. */
export async function summariseTurn(workspace: Workspace, turn: string): Promise<void> {
  const { pi, ctx, store } = workspace;
  const { records = [] } = readBranch(workspace).turns.find(({ id }) => id === turn) ?? {};
  const steps = stepsOf(await store.readLists(listsOf(records)));
  const summary: TurnFiles = {
    turn,
    files: [],
    total: 0,
    added: 0,
    removed: 0,
  };
  for await (const file of describeChanges(store, await findNetChanges(store, steps), ctx.cwd)) {
    if (summary.total++ < MAX_FILES) summary.files.push(withoutDiff(file));
    summary.added += file.added;
    summary.removed += file.removed;
  }
  if (summary.total === 0) return;
  pi.appendEntry(TURN_FILES_ENTRY, summary);
  // A host need not read entries.
  if (ctx.mode === "rpc") ctx.ui.notify(describeTurnFiles(summary), "info");
}
