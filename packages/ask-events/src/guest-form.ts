import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit, type FormPrompt, PROMPT_CHANNEL } from "@pi-consort/contracts";
import { askUntilAccepted, attachSurface, type ShownPrompt } from "@pi-consort/contracts/prompt";
import { readInputs } from "./draft.ts";
import { type AskSession, SURFACE_NAME } from "./session.ts";
import { createFormState } from "./state.ts";
import { showInTerminal } from "./terminal/index.ts";

/** Shows another extension's form, which the entry file has claimed, in place of Pi's plain dialogs. */
export function showGuestForm(session: AskSession, ctx: ExtensionContext, promptId: string): void {
  if (session.ended.aborted) return;
  const show = (shown: ShownPrompt): Promise<void> =>
    askUntilAccepted(ctx.ui, shown, (prompt) => {
      const { form, answers } = prompt as FormPrompt;
      // Only its asker hears whether the user asked for it at this terminal.
      delete shown.prompt.requested;
      const open = { state: createFormState(form, readInputs(form, answers)), view: shown };
      return showInTerminal(session, ctx, open, shown.signal);
    });
  let showing: Promise<void> | undefined;
  // Attaching brings the prompt again, unless it has closed while this code loaded.
  const detach = attachSurface(session.pi, {
    name: SURFACE_NAME,
    usesPiUi: true,
    accepts: (_prompt, id) => id === promptId,
    show: (shown) => (showing = show(shown)),
  });
  if (!showing) emit(session.pi.events, PROMPT_CHANNEL, { type: "declined", id: promptId, surface: SURFACE_NAME });
  void Promise.allSettled([showing]).then(detach);
}
