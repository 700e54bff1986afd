// What is still in the files of a branch's changes, after its undos. An undone change is in no plan, so none brings it back.
import type { CustomEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import { RESTORE_ENTRY, RESTORED_ENTRY } from "@pi-consort/session-model/records";
import { changesState } from "../git/change.ts";
import { type Change, type Gap, listsOf, readHistory, type Restore } from "../history.ts";
import { LIMITS } from "../limits.ts";
import { backwards, joinByPath, type RecordList, type Step, stepsOf } from "../steps.ts";
import type { Store } from "../store/store.ts";

/** What a restore is to do, and the calls that it can do nothing about. */
export interface Work {
  /** In the order and the direction in which they are to be made. */
  lists: RecordList[];
  gaps?: Gap[];
}

const GONE: Gap = {
  label: "",
  reason: `Records are kept for ${LIMITS.storeDays} days, on the machine that made them.`,
};

type Lists = Map<string, RecordList>;

/** Leaves out those that the store no longer has. */
async function readLists(store: Store, changes: readonly Change[]): Promise<Lists> {
  const wanted = listsOf(changes.flatMap(({ record, takenBy }) => [record ?? [], takenBy].flat()));
  const ids = [...(await store.readBlobs(wanted)).keys()];
  return new Map((await store.readLists(ids)).map((list, index) => [ids[index] as string, list]));
}

/** The part of each of `own` that is in the files, and would not be with only `others`. */
function subtract(own: readonly Change[], others: readonly Change[], lists: Lists): Map<Change, RecordList> {
  const lefts = new Map(
    Array.from(lists, ([id, { left }]) => [id, left && { whole: new Set(left.whole), during: new Set(left.during) }]),
  );
  const isLeftBy = (restore: Restore, { path, during }: Pick<Step, "path" | "during">): boolean => {
    const left = lefts.get(restore.list);
    return left !== undefined && (left.whole.has(path) || (during !== undefined && left.during.has(path)));
  };
  const isGitLeftBy = (restore: Restore, { git }: RecordList): boolean =>
    git !== undefined && lists.get(restore.list)?.left?.git?.includes(git.id) === true;
  const byKey = new Map(others.map((change) => [change.key, change]));
  const parts = new Map<Change, RecordList>();
  for (const change of own) {
    const list = lists.get(change.record?.list ?? "");
    if (!list) continue;
    const isWanted = (isLeft: (restore: Restore) => boolean): boolean =>
      change.takenBy.every(isLeft) && !byKey.get(change.key)?.takenBy.every(isLeft);
    // What a call did to git goes back with its files, or not at all.
    const isTied = list.git !== undefined && list.git.during === undefined && changesState(list.git);
    const steps = list.steps.filter((step) =>
      isWanted((restore) =>
        isTied && step.during === undefined ? isGitLeftBy(restore, list) : isLeftBy(restore, step),
      ),
    );
    const git = isWanted((restore) => isGitLeftBy(restore, list)) ? list.git : undefined;
    if (steps.length > 0 || git) parts.set(change, { ...list, steps, git });
  }
  return parts;
}

/** A revert is reversed only along with what it reverted. Otherwise that would be back in the files. */
function takeBack(parts: Map<Change, RecordList>): RecordList[] {
  const commands = new Map<string, string>();
  const lists = [...parts].flatMap(([{ isRevert, turn }, list]) => {
    for (const { path, during } of list.steps) if (during !== undefined) commands.set(path, during);
    if (!isRevert) return list;
    const steps = list.steps.map((step) => ({ ...step, during: commands.get(step.path) }));
    return turn === undefined ? [] : { ...list, steps };
  });
  return backwards(lists);
}

/** What brings files that have the changes `from` to having the changes `to`. */
export async function findWork(store: Store, from: readonly Change[], to: readonly Change[] = []): Promise<Work> {
  const stateOf = ({ key, takenBy }: Change): string => [key, ...takenBy.map(({ id }) => id)].join();
  const without = (own: readonly Change[], others: readonly Change[]): Change[] => {
    const states = new Set(others.map(stateOf));
    return own.filter((change) => !states.has(stateOf(change)));
  };
  const [leaving, entering] = [without(from, to), without(to, from)];
  const lists = await readLists(store, [...leaving, ...entering]);
  const untaken = [...leaving, ...entering].filter(({ takenBy }) => takenBy.length === 0);
  const isGone = untaken.some(({ record }) => record && !lists.has(record.list));
  return {
    lists: [...takeBack(subtract(leaving, entering, lists)), ...subtract(entering, leaving, lists).values()],
    gaps: [...[...leaving, ...entering].flatMap(({ gap }) => gap ?? []), ...(isGone ? [GONE] : [])],
  };
}

/** Whether any of it is Pi's own, and did not just happen while a command ran. */
export const hasOwnChanges = ({ lists }: Work): boolean =>
  joinByPath(stepsOf(lists).filter(({ during }) => during === undefined)).size > 0 ||
  lists.some(({ git }) => git && git.during === undefined && changesState(git));

/** The old branch's entries of undos and reverts that the new one lacks, though it has what they took back. */
export function findKeptUndos(
  oldBranch: readonly SessionEntry[],
  newBranch: readonly SessionEntry[],
  root: string,
): CustomEntry[] {
  const idOf = (entry: SessionEntry): unknown =>
    entry.type === "custom" && [RESTORE_ENTRY, RESTORED_ENTRY].includes(entry.customType) && isRecord(entry.data)
      ? entry.data.id
      : undefined;
  const { changes, turns } = readHistory(newBranch, root);
  const shared = new Set<unknown>([...changes.map(({ key }) => key), ...turns.map(({ id }) => id)]);
  const kept = new Set<unknown>(
    readHistory(oldBranch, root).changes.flatMap(({ key, turn, isRevert, takenBy }) => [
      ...(isRevert && shared.has(turn) ? [key] : []),
      ...(shared.has(key) ? takenBy.map(({ id }) => id) : []),
    ]),
  );
  for (const entry of newBranch) kept.delete(idOf(entry));
  return oldBranch.filter((entry): entry is CustomEntry => kept.has(idOf(entry)));
}
