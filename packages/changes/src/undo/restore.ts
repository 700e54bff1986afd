// The one way in which we change the user's files: plan, confirm, note it in the session, do it, and say so.
import { randomUUID } from "node:crypto";
import { ask } from "@pi-consort/kit/ask";
import type { Report } from "@pi-consort/kit/report";
import { count, messageOf } from "@pi-consort/kit/text";
import { RESTORE_ENTRY, RESTORED_ENTRY } from "../entry-types.ts";
import type { Restore } from "../history.ts";
import { createPathShower } from "../review/describe.ts";
import type { RecordList } from "../store/store.ts";
import type { Workspace } from "../workspace.ts";
import { applySteps, removeLeftovers } from "./apply.ts";
import { makePlan, type Plan } from "./plan.ts";
import { describePlan, stepsToShow } from "./preview.ts";

const MESSAGE_TYPE = "pi-consort-changes";

export interface RestoreRequest {
  /** With an id and a list, it is a restore that was cut off, and is to be finished. */
  entry: Omit<Restore, "id" | "list"> | Restore;
  list: RecordList;
  /** Undefined if the user has confirmed already. */
  question: string | undefined;
  message?: string;
  /** A verb in the past, for the report. */
  done: string;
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
  const outcome = await ask(pi, ctx, prompt, { signal: nextRun() });
  if (outcome.status === "no_ui")
    return refusal("Nothing was changed: this needs a confirmation, and nobody can be asked here.");
  return outcome.status === "answered" && outcome.answer.confirmed
    ? undefined
    : { ok: false, text: "Nothing was changed." };
}

async function carryOut({ pi, store, claims }: Workspace, { entry, list }: RestoreRequest, plan: Plan): Promise<Plan> {
  const { root } = store;
  const { since } = list;
  const saved = store.saveList({ since, steps: plan.steps });
  const id = "id" in entry ? entry.id : randomUUID();
  if (!("id" in entry)) pi.appendEntry(RESTORE_ENTRY, { ...entry, id, root, list: saved });
  claims.add(saved);
  removeLeftovers(list.steps);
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

export async function restore(workspace: Workspace, request: RestoreRequest): Promise<Result> {
  const { pi, ctx, store, exclusively } = workspace;
  const { entry, list, question, forModel } = request;
  if (!ctx.isIdle()) return refusal(STILL_RUNNING);
  const show = createPathShower(store.root, ctx.cwd);
  const leaf = ctx.sessionManager.getLeafId();
  const plan = await makePlan(store, list.steps);
  const preview = describePlan(plan, show);
  // An undo with nothing to do still counts, so that the next one reaches the turn before.
  if (plan.steps.length === 0 && !("id" in entry) && (entry.kind === "revert" || entry.kind === "move"))
    return refusal(preview ? "Nothing was changed." : "The files are like that already.", preview);
  const declined = question === undefined ? undefined : await confirm(workspace, request, preview);
  if (declined) return declined;

  const done = await exclusively(async (): Promise<Plan | Result | undefined> => {
    if (!ctx.isIdle()) return refusal(STILL_RUNNING);
    const branch = ctx.sessionManager.getBranch();
    const since = branch.slice(branch.findLastIndex(({ id }) => id === leaf) + 1);
    if (
      since.some((one) => one.type === "message" || (one.type === "custom" && one.customType === RESTORE_ENTRY)) &&
      question !== undefined
    )
      return refusal("Nothing was changed, because the session has moved on since the question.");
    // The user may have gone on editing while the question was open.
    const fresh = question === undefined ? plan : await makePlan(store, list.steps);
    if (describePlan(fresh, show) !== preview) return undefined;
    return carryOut(workspace, request, fresh).catch((error: unknown): Result => {
      const text = `That stopped part of the way. Each file is whole. ${entry.kind === "redo" ? "/redo finishes it" : "/undo finishes it, and /redo reverses it"}.`;
      return { ok: false, text, detail: messageOf(error), level: "error" };
    });
  });
  if (!done) return restore(workspace, request);
  if ("ok" in done) return done;

  const [detail, files, left] = [describePlan(done, show), stepsToShow(done.steps).length, done.conflicts.length];
  if (forModel) {
    const content = `${forModel} This was done to the files, so read them again before you edit them:\n${detail || "nothing"}`;
    pi.sendMessage({ customType: MESSAGE_TYPE, content, display: false }, { triggerTurn: false });
  }
  const text = `${request.done}: ${count(files, "file")} changed${left > 0 ? `, ${count(left, "file")} left as before` : ""}.`;
  return { ok: true, text, detail, level: left > 0 ? "warning" : "info" };
}
