import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  ASK_COMPLETED_CHANNEL,
  ASK_STARTED_CHANNEL,
  type AskForm,
  type AskResult,
  type AskSource,
  emit,
} from "@pi-consort/contracts";
import { tell } from "@pi-consort/kit/report";
import { messageOf } from "@pi-consort/kit/text";
import { showDialogs } from "./dialogs.ts";
import { type Draft, isAnswered } from "./draft.ts";
import { type Origin, recordForm } from "./history.ts";
import { offerForm } from "./presenter.ts";
import { answeredResult, cancelledResult } from "./result.ts";
import type { AskSession } from "./session.ts";
import { createFormState, type OpenForm } from "./state.ts";
import { showInTerminal } from "./terminal/index.ts";

export interface Asking {
  form: AskForm;
  source: AskSource;
  origin: Origin;
  /** Earlier answers to fill in. */
  drafts?: readonly Draft[];
  signal?: AbortSignal;
}

export interface Asked {
  result: AskResult;
  /** Has the notes that a result has no place for. */
  drafts: readonly Draft[];
}

/** Neither a form ahead in the queue nor another extension's presenter may hold up an abort. */
async function untilAborted(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const aborted = Promise.withResolvers<undefined>();
  const stop = (): void => aborted.resolve(undefined);
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  await Promise.race([work, aborted.promise]).finally(() => signal.removeEventListener("abort", stop));
}

async function present(
  session: AskSession,
  ctx: ExtensionContext,
  open: OpenForm,
  source: AskSource,
  signal: AbortSignal,
): Promise<void> {
  await offerForm(session.pi, ctx, open, source, signal);
  if (open.state.outcome || signal.aborted) return;
  await (ctx.mode === "tui" ? showInTerminal(session, ctx, open, source, signal) : showDialogs(ctx, open, signal));
}

/** The one place that emits the events, so that every start has exactly one completion. */
async function runForm(
  session: AskSession,
  ctx: ExtensionContext,
  { form, source, origin, drafts }: Asking,
  signal: AbortSignal,
): Promise<Asked> {
  const { pi } = session;
  const open: OpenForm = { state: createFormState(form, drafts) };
  emit(pi.events, ASK_STARTED_CHANNEL, {
    source,
    ...(form.title && { title: form.title }),
    questionCount: form.questions.length,
  });
  let result = cancelledResult(form, "failed");
  try {
    await untilAborted(present(session, ctx, open, source, signal), signal);
    const { outcome } = open.state;
    if (outcome === "submit" || outcome === "elaborate") result = answeredResult(form, open.state.drafts, outcome);
    else if (outcome ?? signal.aborted) result = cancelledResult(form, outcome ? undefined : "aborted");
  } catch (error) {
    tell(ctx, `The form failed: ${messageOf(error)}`, "error");
  } finally {
    emit(pi.events, ASK_COMPLETED_CHANNEL, structuredClone(result));
  }
  // What the user discards must not take the place of their earlier answers.
  const discarded = open.state.outcome === "cancel" && drafts?.some(isAnswered);
  recordForm(pi, origin, form, discarded && drafts ? drafts : open.state.drafts);
  return { result, drafts: open.state.drafts };
}

/** Shows a form once those before it have closed. */
export function ask(session: AskSession, ctx: ExtensionContext, asking: Asking): Promise<Asked> {
  const unasked = (reason: AskResult["cancelReason"]): Asked => ({
    result: cancelledResult(asking.form, reason),
    drafts: [],
  });
  if (!ctx.hasUI) return Promise.resolve(unasked("no_ui"));
  const signal = AbortSignal.any(asking.signal ? [asking.signal, session.ended] : [session.ended]);
  const asked = untilAborted(session.queue, signal).then(() =>
    signal.aborted ? unasked("aborted") : runForm(session, ctx, asking, signal),
  );
  session.queue = Promise.allSettled([session.queue, asked]).then(() => undefined);
  return asked;
}
