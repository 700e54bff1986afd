// What `/undo`, `/redo` and a move in the session's tree each ask for.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { count } from "@pi-consort/session-model/text";
import { type Comeback, type History, readHistory, type Restore, type Turn } from "../history.ts";
import { backwards, joinByPath, stepsOf } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";
import { findKeptUndos, findWork, hasOwnChanges, type Work } from "./remaining.ts";
import {
  CHOOSE_AGAIN,
  NOTHING_TO_DO,
  refusal,
  restore,
  type RestoreRequest,
  type Result,
  STILL_RUNNING,
  tellModel,
} from "./restore.ts";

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

const isEmpty = ({ lists, gaps = [] }: Work): boolean =>
  joinByPath(stepsOf(lists)).size === 0 &&
  !hasOwnChanges({ lists }) &&
  !lists.some(({ git }) => git) &&
  gaps.length === 0;

/** Such as the log of a test run. */
const isByproduct = ({ lists, gaps = [] }: Work): boolean =>
  gaps.length === 0 &&
  lists.every(({ git, steps }) => !git && steps.every(({ isIgnored, during }) => isIgnored && during !== undefined));

function describePassed(numbers: readonly number[]): string | undefined {
  if (numbers.length === 0) return undefined;
  const [name, number] =
    numbers.length > 1 ? [count(numbers.length, "turn"), "TURN"] : [`turn ${numbers[0]}`, numbers[0]];
  return `This passes over ${name}, in which only ignored files changed while a command ran. See /undo ${number}.`;
}

function askForTurn({ id, number, prompt, isUndone }: Turn, work: Work): RestoreRequest {
  const name = `${isUndone ? "the rest of " : ""}turn ${number}`;
  return {
    ...work,
    entry: { kind: "undo", turn: id },
    question: `Undo ${name}?`,
    message: prompt && `“${prompt}”`,
    headline: `Undid ${name}`,
    retry: `/undo ${number}`,
    forModel: `The user has undone ${isUndone ? "more of " : ""}the changes that you made for the request "${prompt}".`,
  };
}

async function findRequest({ store }: Workspace, { changes }: History, step: Turn | Comeback): Promise<RestoreRequest> {
  if (!("redo" in step))
    return askForTurn(
      step,
      await findWork(
        store,
        changes.filter(({ turn }) => turn === step.id),
      ),
    );
  const { redo: record } = step;
  return {
    ...(await findWork(store, [{ key: record.id, turn: undefined, message: 0, record, takenBy: [] }])),
    entry: { kind: "undo", of: record.id, isNavigation: true },
    question: "Undo what /redo brought back?",
    headline: "Undid the redo",
    retry: CHOOSE_AGAIN,
    forModel: "The user has taken back the changes to the files that their redo had brought back.",
  };
}

/** What a plain `/undo` can take back, the latest first. */
function listUndoable({ turns, comebacks }: History): (Turn | Comeback)[] {
  let steps: (Turn | Comeback)[] = turns.toReversed().filter(({ isUndone, isSkipped }) => !isUndone && !isSkipped);
  for (const comeback of comebacks) {
    const isOlder = (step: Turn | Comeback): boolean => "redo" in step || comeback.after.has(step.id);
    steps = [...steps.filter((step) => !isOlder(step)), comeback, ...steps.filter(isOlder)];
  }
  return steps;
}

/** Without a turn's number, it is the last turn that is neither undone nor skipped, or what a redo has brought back since. */
export async function undo(workspace: Workspace, number?: number): Promise<Result> {
  if (!workspace.ctx.isIdle()) return refusal(STILL_RUNNING);
  const history = readBranch(workspace);
  const { turns, unfinished } = history;
  if (unfinished && unfinished.kind !== "redo") return finish(workspace, unfinished);
  if (number !== undefined) {
    const turn = turns[number - 1];
    if (!turn)
      return { ok: false, text: `This branch has ${count(turns.length, "turn")} with changes.`, level: "error" };
    const request = await findRequest(workspace, history, turn);
    if (isEmpty(request)) return refusal(`Nothing of turn ${number} is left to undo.`);
    return restore(workspace, { ...request, offersAlternatives: true });
  }
  const passed: number[] = [];
  for (const step of listUndoable(history)) {
    const request = await findRequest(workspace, history, step);
    if (isEmpty(request)) continue;
    if ("number" in step && isByproduct(request)) passed.push(step.number);
    else {
      const message = [request.message, describePassed(passed)].filter(Boolean).join("\n");
      return restore(workspace, { ...request, message });
    }
  }
  return refusal("There is nothing to undo.", describePassed(passed));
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
