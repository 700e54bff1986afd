// `pi-consort:ask-present`, by which another extension shows a form in place of ours.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ASK_PRESENT_CHANNEL, type AskPresentOffer, emit, type FormPrompt } from "@pi-consort/contracts";
import { type PromptReply, readReply } from "@pi-consort/contracts/prompt";
import { isRecord } from "@pi-consort/session-model/record";
import { tell } from "@pi-consort/kit/commands/report";
import { messageOf } from "@pi-consort/session-model/text";
import { readInputs } from "./draft.ts";
import { createFormState, type OpenForm } from "./state.ts";

export type Presenter = () => unknown;

/** Offers a form to the other extensions, and returns those that claim it, in load order. */
export function offerForm(pi: ExtensionAPI, offer: Omit<AskPresentOffer, "claim">): Presenter[] {
  const presenters: Presenter[] = [];
  emit(pi.events, ASK_PRESENT_CHANNEL, { ...offer, claim: (present) => void presenters.push(present) });
  return presenters;
}

/** Throws if the reply is not valid, but first puts the answers in it that are into the form. */
function checkReply(open: OpenForm, given: unknown): PromptReply<FormPrompt> {
  const { form } = open.state;
  const { reply, problem } = readReply({ kind: "form", form }, given);
  if (reply) return reply as PromptReply<FormPrompt>;
  if (isRecord(given) && isRecord(given.answers))
    open.state = createFormState(form, readInputs(form, given.answers).drafts);
  throw new Error(problem.replace(/^/gm, "- "));
}

/** Calls each presenter in turn, until one brings a valid reply. */
export async function askPresenters(
  ctx: ExtensionContext,
  presenters: readonly Presenter[],
  open: OpenForm,
  signal: AbortSignal,
): Promise<PromptReply<FormPrompt> | undefined> {
  for (const present of presenters) {
    try {
      const given = await present();
      if (signal.aborted) break;
      if (given !== undefined) return checkReply(open, given);
    } catch (error) {
      if (signal.aborted) break;
      const failure = "Another extension failed to bring your answers, so the form opens here.";
      tell(ctx, `${failure}\n${messageOf(error)}`, "warning");
    }
  }
  return signal.aborted ? { cancelled: true } : undefined;
}
