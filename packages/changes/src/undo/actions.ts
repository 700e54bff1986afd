// What `/undo`, `/redo` and a move in the session's tree each ask for.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { count } from "@pi-consort/session-model/text";
import { type History, readHistory, type Restore, type Turn } from "../history.ts";
import { backwards, joinByPath, stepsOf } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";
import { findKeptUndos, findWork } from "./remaining.ts";
import { CHOOSE_AGAIN, NOTHING_TO_DO, refusal, restore, type Result, STILL_RUNNING, tellModel } from "./restore.ts";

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

/** Undefined if nothing of the turn is left to take back or to name. */
async function undoTurn(
  workspace: Workspace,
  { changes }: History,
  { id, number, prompt, isUndone }: Turn,
  offersAlternatives: boolean,
): Promise<Result | undefined> {
  const work = await findWork(
    workspace.store,
    changes.filter(({ turn }) => turn === id),
  );
  const steps = stepsOf(work.lists);
  const hasChanges =
    [steps, steps.filter(({ during }) => during === undefined)].some((some) => joinByPath(some).size > 0) ||
    work.lists.some(({ git }) => git);
  if (!hasChanges && !work.gaps?.length) return undefined;
  const name = `${isUndone ? "the rest of " : ""}turn ${number}`;
  return restore(workspace, {
    ...work,
    entry: { kind: "undo", turn: id },
    question: `Undo ${name}?`,
    message: prompt && `“${prompt}”`,
    offersAlternatives,
    headline: `Undid ${name}`,
    retry: `/undo ${number}`,
    forModel: `The user has undone ${isUndone ? "more of " : ""}the changes that you made for the request "${prompt}".`,
  });
}

/** Without a turn's number, it is the last turn that is neither undone nor skipped. */
export async function undo(workspace: Workspace, number?: number): Promise<Result> {
  if (!workspace.ctx.isIdle()) return refusal(STILL_RUNNING);
  const history = readBranch(workspace);
  const { turns, unfinished } = history;
  if (unfinished && unfinished.kind !== "redo") return finish(workspace, unfinished);
  if (number !== undefined) {
    const turn = turns[number - 1];
    if (!turn)
      return { ok: false, text: `This branch has ${count(turns.length, "turn")} with changes.`, level: "error" };
    return (await undoTurn(workspace, history, turn, true)) ?? refusal(`Nothing of turn ${number} is left to undo.`);
  }
  for (const turn of turns.toReversed().filter(({ isUndone, isSkipped }) => !isUndone && !isSkipped)) {
    const result = await undoTurn(workspace, history, turn, false);
    if (result) return result;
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
  const name = `${last.undone?.length === 0 ? "a part of " : ""}turn ${turn?.number}`;
  return restore(workspace, {
    entry: { kind: "redo", of: last.id, isNavigation: last.isNavigation },
    lists: backwards(await workspace.store.readLists([last.list])),
    question: turn ? `Redo ${name}?` : `Reverse the last ${last.kind}?`,
    message: turn?.prompt && `“${turn.prompt}”`,
    headline: turn ? `Redid ${name}` : `Reversed the ${last.kind}`,
    forModel: `The user has reversed their last ${last.kind} of changes to the files.`,
  });
}

/** What was undone stays undone after a move, so the new branch and its model must know of it. */
export function keepUndos({ pi, ctx, store }: Workspace, oldBranch: readonly SessionEntry[]): void {
  const kept = findKeptUndos(oldBranch, ctx.sessionManager.getBranch(), store.root);
  for (const { customType, data } of kept) pi.appendEntry(customType, data);
  if (kept.length > 0)
    tellModel(
      pi,
      "The user has taken back some of your changes to the files, so read a file again before you edit it.",
    );
}

/** Takes back what only the old branch did, and does what only the new one did. Undefined if there is nothing to say. */
export async function offerMove(workspace: Workspace, oldBranch: readonly SessionEntry[]): Promise<Result | undefined> {
  const { store } = workspace;
  keepUndos(workspace, oldBranch);
  const result = await restore(workspace, {
    ...(await findWork(store, readHistory(oldBranch, store.root).changes, readBranch(workspace).changes)),
    entry: { kind: "move", isNavigation: true },
    question: "Bring the files to this point of the session?",
    headline: "Brought the files to this point",
    retry: CHOOSE_AGAIN,
    forModel: undefined,
  });
  return result.text === NOTHING_TO_DO ? undefined : result;
}
