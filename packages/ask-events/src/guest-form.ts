import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, PROMPT_CHANNEL } from "@pi-consort/contracts";
import { attachSurface, type ShownPrompt } from "@pi-consort/contracts/prompt";
import { tell } from "@pi-consort/kit/commands/report";
import { readInputs } from "./draft.ts";
import { type AskSession, SURFACE_NAME } from "./session.ts";
import { showForm } from "./show-form.ts";
import { createFormState, type OpenForm } from "./state.ts";

/** After so many, the asker takes over, and gives up in its turn on a host that never sends a valid answer. */
const MOST_REFUSALS = 10;

async function showUntilAccepted(session: AskSession, ctx: ExtensionContext, shown: ShownPrompt): Promise<void> {
  const { prompt, signal } = shown;
  if (prompt.kind !== "form") return;
  let { drafts }: Pick<OpenForm["state"], "drafts"> = readInputs(prompt.form, prompt.answers);
  for (let refusals = 0; refusals < MOST_REFUSALS; refusals++) {
    const countdown = { expiresAt: () => prompt.expiresAt, stop: () => shown.answering() };
    const open: OpenForm = { state: createFormState(prompt.form, drafts), countdown };
    const receipt = await shown.answer(await showForm(session, ctx, open, { signal, isReplay: refusals > 0 }));
    if (receipt.accepted || signal.aborted) return;
    tell(ctx, `That answer was refused: ${receipt.reason}`, "warning");
    ({ drafts } = open.state);
  }
}

/** Shows another extension's form, which the entry file has claimed, in place of Pi's plain dialogs. */
export function showGuestForm(session: AskSession, ctx: ExtensionContext, promptId: string): void {
  if (session.ended.aborted) return;
  let showing: Promise<void> | undefined;
  // Attaching brings the prompt again, unless it has closed while this code loaded.
  const detach = attachSurface(session.pi, {
    name: SURFACE_NAME,
    usesPiUi: true,
    accepts: (_prompt, id) => id === promptId,
    show: (shown) => (showing = showUntilAccepted(session, ctx, shown)),
  });
  if (!showing) emit(session.pi.events, PROMPT_CHANNEL, { type: "declined", id: promptId, surface: SURFACE_NAME });
  void Promise.allSettled([showing]).then(detach);
}
