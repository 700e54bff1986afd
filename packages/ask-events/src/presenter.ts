import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ASK_PRESENT_CHANNEL, type AskSource, emit } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/kit/record";
import { tell } from "@pi-consort/kit/report";
import { messageOf } from "@pi-consort/kit/text";
import { readInputs, toInputs } from "./draft.ts";
import { formatIssues } from "./repair.ts";
import { createFormState, type OpenForm } from "./state.ts";

/** Throws if the reply is not valid, but keeps the answers in it that are. */
function applyReply(open: OpenForm, reply: unknown): void {
  if (!isRecord(reply)) throw new Error("- the reply must be an object");
  const { cancelled = false, mode = "submit", answers } = reply;
  if (cancelled === true) return void (open.state = { ...open.state, outcome: "cancel" });
  const { drafts, issues } = readInputs(open.state.form, answers);
  if (isRecord(answers)) open.state = createFormState(open.state.form, drafts);
  if (cancelled !== false) throw new Error("- cancelled must be true or false");
  if (mode !== "submit" && mode !== "elaborate") throw new Error('- mode must be "submit" or "elaborate"');
  if (issues.length > 0) throw new Error(formatIssues(issues.slice(0, 10)));
  open.state = { ...open.state, outcome: mode };
}

/** Lets other extensions show the form, in load order, until one brings a valid reply. */
export async function offerForm(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  open: OpenForm,
  source: AskSource,
  signal: AbortSignal,
): Promise<void> {
  const { form, drafts } = open.state;
  const claims: (() => unknown)[] = [];
  const offer = { source, form: structuredClone(form), answers: toInputs(form, drafts), signal };
  emit(pi.events, ASK_PRESENT_CHANNEL, { ...offer, claim: (present) => void claims.push(present) });
  for (const present of claims) {
    try {
      const reply = await present();
      if (signal.aborted) return;
      if (reply !== undefined) return applyReply(open, reply);
    } catch (error) {
      if (signal.aborted) return;
      tell(
        ctx,
        `Another extension failed to bring your answers, so the form opens here.\n${messageOf(error)}`,
        "warning",
      );
    }
  }
}
