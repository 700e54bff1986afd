// The one way in which we change the user's files: plan, confirm, note it in the session, do it, and say so.
import { randomUUID } from "node:crypto";
import { ask } from "@pi-consort/kit/prompts/ask";
import type { Report } from "@pi-consort/kit/commands/report";
import { count, messageOf } from "@pi-consort/session-model/text";
import { CUT_OFF_STATUS, RESTORE_ENTRY, RESTORED_ENTRY } from "../entry-types.ts";
import type { Restore } from "../history.ts";
import { createPathShower } from "../review/describe.ts";
import { type RecordList, sinceOf, stepsOf } from "../steps.ts";
import { readBranch, type Workspace } from "../workspace.ts";
import { applySteps, removeLeftovers } from "./apply.ts";
import { makePlan, type Plan } from "./plan.ts";
import { describePlan, stepsToShow } from "./preview.ts";

const MESSAGE_TYPE = "pi-consort-changes";
/** The user has just seen the list, and a long one would push the headline off the screen. */
const MAX_REPORTED = 10;

export interface RestoreRequest {
  /** With an id and a list, it is a restore that was cut off, and is to be finished. */
  entry: Omit<Restore, "id" | "list"> | Restore;
  /** In the order and the direction in which they are to be made. */
  lists: RecordList[];
  /** The paths to keep to. Default: all. */
  only?: string[];
  /** Undefined if the user has confirmed already. */
  question: string | undefined;
  message?: string;
  /** How the report starts, such as "Undid turn 2". */
  headline: string;
  forModel: string | undefined;
}

export interface Result extends Report {
  ok: boolean;
}

export const refusal = (text: string, detail?: string): Result => ({ ok: false, text, detail, level: "warning" });
export const STILL_RUNNING = "Pi is still working. Wait for the turn to end, or stop it, and try again.";

async function confirm(
  workspace: Workspace,
  { question = "", message, entry }: RestoreRequest,
  text: string,
): Promise<Result | undefined> {
  const { pi, ctx, nextRun } = workspace;
  const preview = { format: "text", text: text || "No file needs to change." } as const;
  const prompt = { kind: "confirmation", title: question, message, preview, confirmLabel: entry.kind } as const;
  const outcome = await ask(pi, ctx, { ...prompt, requested: true }, { signal: nextRun() });
  if (outcome.status === "no_ui")
    return refusal("Nothing was changed: this needs a confirmation, and nobody can be asked here.");
  return outcome.status === "answered" && outcome.answer.confirmed
    ? undefined
    : { ok: false, text: "Nothing was changed." };
}

async function carryOut({ pi, store, claims }: Workspace, { entry, lists }: RestoreRequest, plan: Plan): Promise<Plan> {
  const { root } = store;
  const since = sinceOf(lists);
  const saved = store.saveList({ since, steps: plan.steps });
  const id = "id" in entry ? entry.id : randomUUID();
  if (!("id" in entry)) pi.appendEntry(RESTORE_ENTRY, { ...entry, id, root, list: saved });
  claims.add(saved);
  removeLeftovers(stepsOf(lists));
  const conflicts = await applySteps(store, plan.steps, since);
  const left = new Set<string | undefined>(conflicts.map(({ path }) => path));
  const steps = plan.steps.filter(({ path }) => !left.has(path));
  // The list of a restore that was cut off also has what it did before that.
  pi.appendEntry(RESTORED_ENTRY, {
    id,
    root,
    list: "id" in entry ? entry.list : left.size > 0 ? store.saveList({ since, steps }) : saved,
  });
  return { ...plan, steps, conflicts: [...plan.conflicts, ...conflicts] };
}

function describeFailure(workspace: Workspace, error: unknown): Result {
  const kind = readBranch(workspace).unfinished?.kind;
  const next = kind === "redo" ? "/redo finishes it" : "/undo finishes it, and /redo reverses it";
  const text = kind
    ? `That stopped part of the way. Each file is whole. ${next}.`
    : "That failed, and changed nothing.";
  return { ok: false, text, detail: messageOf(error), level: "error" };
}

export async function restore(workspace: Workspace, request: RestoreRequest): Promise<Result> {
  const { pi, ctx, store, exclusively } = workspace;
  const { entry, lists, question, forModel } = request;
  if (!ctx.isIdle()) return refusal(STILL_RUNNING);
  const show = createPathShower(store.root, ctx.cwd);
  const leaf = ctx.sessionManager.getLeafId();
  const plan = await makePlan(store, stepsOf(lists), { only: request.only });
  const preview = describePlan(plan, show);
  // An undo with nothing to do still counts, so that the next one reaches the turn before.
  if (plan.steps.length === 0 && !("id" in entry) && (entry.kind === "revert" || entry.kind === "move"))
    return refusal(preview ? "Nothing was changed." : "The files are like that already.", preview);
  const isSkip = plan.steps.length === 0 && plan.conflicts.length > 0;
  const total = stepsToShow(plan.steps).length;
  const note = isSkip
    ? "No file can be changed. A yes only skips this step."
    : total > MAX_REPORTED && `It changes ${count(total, "file")}.`;
  const message = [request.message, note].filter(Boolean).join("\n") || undefined;
  const declined = question === undefined ? undefined : await confirm(workspace, { ...request, message }, preview);
  if (declined) return declined;

  const result = await exclusively(async (): Promise<Plan | Result | undefined> => {
    if (!ctx.isIdle()) return refusal(STILL_RUNNING);
    const branch = ctx.sessionManager.getBranch();
    const newEntries = branch.slice(branch.findLastIndex(({ id }) => id === leaf) + 1);
    if (
      newEntries.some((one) => one.type === "message" || (one.type === "custom" && one.customType === RESTORE_ENTRY)) &&
      question !== undefined
    )
      return refusal("Nothing was changed, because the session has moved on since the question.");
    // The user may have gone on editing while the question was open.
    const fresh = question === undefined ? plan : await makePlan(store, stepsOf(lists), { only: request.only });
    if (describePlan(fresh, show) !== preview) return undefined;
    return carryOut(workspace, request, fresh).catch((error: unknown) => describeFailure(workspace, error));
  });
  if (!result) return restore(workspace, request);
  if ("ok" in result) return result;

  const [detail, files, left] = [describePlan(result, show), stepsToShow(result.steps).length, result.conflicts.length];
  ctx.ui.setStatus(CUT_OFF_STATUS, undefined);
  if (isSkip)
    return refusal(
      `Nothing was changed, and this step was skipped.${entry.kind === "undo" ? " To try it again, run /redo and then /undo." : ""}`,
      detail,
    );
  if (forModel) {
    const content = `${forModel} This was done to the files, so read them again before you edit them:\n${detail || "nothing"}`;
    pi.sendMessage({ customType: MESSAGE_TYPE, content, display: false }, { triggerTurn: false });
  }
  const text = `${request.headline}: ${count(files, "file")} changed${left > 0 ? `, ${count(left, "file")} left untouched` : ""}.`;
  return { ok: true, text, detail: describePlan(result, show, MAX_REPORTED), level: left > 0 ? "warning" : "info" };
}
