// `pi-consort:ask-present` as a surface: the extensions that claim a form show it in place of ours.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { ASK_PRESENT_CHANNEL, type AskSource, emit } from "@pi-consort/contracts";
import { attachSurface, type ShownPrompt } from "@pi-consort/contracts/prompt";
import { findEditor } from "@pi-consort/kit/commands/editor";
import { tell } from "@pi-consort/kit/commands/report";
import { isRecord } from "@pi-consort/session-model/record";
import { messageOf } from "@pi-consort/session-model/text";
import { toInputs } from "./draft.ts";
import { fillIn, type OpenForm } from "./state.ts";

const FAILED = "Another extension failed to bring your answers, so the form opens here.";

/** Offers the form of a prompt that is opening. Returns the way to withdraw it, once the prompt has closed. */
export function offerForm(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  open: OpenForm,
  about: { source: AskSource; promptId: string },
): () => void {
  const { form, drafts } = open.state;
  const presenters: (() => unknown)[] = [];
  const withdrawal = new AbortController();
  let hasReplied = false;

  async function show(shown: ShownPrompt): Promise<void> {
    for (const present of presenters) {
      try {
        const reply = await present();
        if (shown.signal.aborted) return;
        if (reply === undefined) continue;
        hasReplied = true;
        const receipt = await shown.answer(reply);
        if (receipt.accepted) return;
        hasReplied = false;
        if (isRecord(reply) && isRecord(reply.answers)) fillIn(open, reply.answers);
        throw new Error(receipt.reason);
      } catch (error) {
        if (shown.signal.aborted) return;
        tell(ctx, `${FAILED}\n${messageOf(error)}`, "warning");
      }
    }
    shown.decline();
  }

  emit(pi.events, ASK_PRESENT_CHANNEL, {
    ...about,
    form: structuredClone(form),
    answers: toInputs(form, drafts),
    signal: withdrawal.signal,
    claim: (present) => void presenters.push(present),
  });
  const accepts = (_prompt: unknown, id: string): boolean => id === about.promptId;
  // Only one surface may use Pi's UI, and an editor goes first.
  const isClaimed = presenters.length > 0 && !findEditor(pi);
  const detach = isClaimed ? attachSurface(pi, { name: "ask-present", usesPiUi: true, accepts, show }) : undefined;
  return () => {
    detach?.();
    if (!hasReplied) withdrawal.abort();
  };
}
