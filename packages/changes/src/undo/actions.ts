// What `/undo`, `/redo` and a move in the session's tree each ask for.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { listsOf, readHistory, type Restore } from "../history.ts";
import { backwards, joinByPath, type RecordList, stepsOf } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";
import { makePlan } from "./plan.ts";
import { refusal, restore, type Result, STILL_RUNNING } from "./restore.ts";

async function finish(workspace: Workspace, entry: Restore): Promise<Result> {
  return restore(workspace, {
    entry,
    lists: await workspace.store.readLists([entry.list]),
    question: `Finish the ${entry.kind} that was cut off?`,
    headline: `Finished the ${entry.kind}`,
    forModel: entry.isNavigation
      ? undefined
      : `The user has finished their ${entry.kind} of your changes, which was cut off.`,
  });
}

export async function undo(workspace: Workspace): Promise<Result> {
  if (!workspace.ctx.isIdle()) return refusal(STILL_RUNNING);
  const { turns, unfinished } = readBranch(workspace);
  if (unfinished && unfinished.kind !== "redo") return finish(workspace, unfinished);
  for (const turn of turns.toReversed().filter(({ isUndone }) => !isUndone)) {
    const lists = backwards(await workspace.store.readLists(listsOf(turn.records)));
    if (joinByPath(stepsOf(lists)).size === 0) continue;
    return restore(workspace, {
      entry: { kind: "undo", turn: turn.id },
      lists,
      question: `Undo turn ${turn.number}?`,
      message: turn.prompt && `“${turn.prompt}”`,
      headline: `Undid turn ${turn.number}`,
      forModel: `The user has undone the changes that you made for the request "${turn.prompt}".`,
    });
  }
  return refusal("There is nothing to undo.");
}

export async function redo(workspace: Workspace): Promise<Result> {
  if (!workspace.ctx.isIdle()) return refusal(STILL_RUNNING);
  const { turns, reversible, unfinished } = readBranch(workspace);
  if (unfinished?.kind === "redo") return finish(workspace, unfinished);
  const last = reversible.at(-1);
  if (!last) return refusal("There is nothing to redo.");
  const turn = last.kind === "undo" ? turns.find(({ id }) => id === last.turn) : undefined;
  return restore(workspace, {
    entry: { kind: "redo", of: last.id, isNavigation: last.isNavigation },
    lists: backwards(await workspace.store.readLists([last.list])),
    question: turn ? `Redo turn ${turn.number}?` : `Reverse the last ${last.kind}?`,
    message: turn?.prompt && `“${turn.prompt}”`,
    headline: turn ? `Redid turn ${turn.number}` : `Reversed the ${last.kind}`,
    forModel: `The user has reversed their last ${last.kind} of changes to the files.`,
  });
}

/** Takes back what only the old branch did, and does what only the new one did. Undefined if there is nothing to offer. */
export async function offerMove(workspace: Workspace, oldBranch: readonly SessionEntry[]): Promise<Result | undefined> {
  const { ctx, store } = workspace;
  const newBranch = ctx.sessionManager.getBranch();
  const listOnlyIn = (own: readonly SessionEntry[], other: readonly SessionEntry[]): Promise<RecordList[]> => {
    const shared = new Set(other.map(({ id }) => id));
    return store.readLists(
      listsOf(
        readHistory(
          own.filter(({ id }) => !shared.has(id)),
          store.root,
        ).records,
      ),
    );
  };
  const [leaving, entering] = await Promise.all([listOnlyIn(oldBranch, newBranch), listOnlyIn(newBranch, oldBranch)]);
  const lists = [...backwards(leaving), ...entering];
  if ((await makePlan(store, stepsOf(lists))).steps.length === 0) return undefined;
  return restore(workspace, {
    entry: { kind: "move", isNavigation: true },
    lists,
    question: "Bring the files to this point of the session?",
    headline: "Brought the files to this point",
    forModel: undefined,
  });
}
