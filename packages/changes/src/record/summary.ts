import { groupFiles } from "@pi-consort/session-model/changes/changed-files";
import { describeTurnFiles, readTurnFiles, sumLines, type TurnFiles } from "@pi-consort/session-model/changes/of-turn";
import { TURN_FILES_ENTRY } from "@pi-consort/session-model/records";
import { describeChanges, findNetChanges, listFiles, withoutDiff } from "../review/describe.ts";
import { listsOf } from "../history.ts";
import { type Step, stepsOf } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";

const MAX_FILES = 3;

const hasVanished = ({ before, after }: Step): boolean => before?.isUnstored === true && !after;

/** Ends a turn with a summary of what it changed, and of what an undo would leave. */
export async function summariseTurn(workspace: Workspace, turn: string): Promise<void> {
  const { pi, ctx, store } = workspace;
  const { records = [], git, gaps } = readBranch(workspace).turns.find(({ id }) => id === turn) ?? {};
  const all = await findNetChanges(store, stepsOf(await store.readLists(listsOf(records))));
  const changes = all.filter((change) => !hasVanished(change));
  const vanished = all.filter(hasVanished).map((change) => ({ ...change, during: undefined }));
  const own = changes.filter(({ during }) => during === undefined);
  const files = await Array.fromAsync(describeChanges(store, own, ctx.cwd), withoutDiff);
  const others = changes.filter(({ during }) => during !== undefined);
  const summary: TurnFiles = {
    turn,
    ...groupFiles(files, MAX_FILES),
    ...sumLines(files),
    groups: (await listFiles(store, others, ctx.cwd, MAX_FILES)).groups,
    vanished: vanished.length > 0 ? await listFiles(store, vanished, ctx.cwd, MAX_FILES) : undefined,
    git,
    gaps,
  };
  const shown = readTurnFiles(summary);
  if (!shown) return;
  pi.appendEntry(TURN_FILES_ENTRY, summary);
  // A host need not read entries.
  if (ctx.mode === "rpc") ctx.ui.notify(describeTurnFiles(shown), "info");
}
