import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { FormPrompt, PromptReply } from "@pi-consort/contracts";
import { showDialogs } from "./dialogs.ts";
import { toInputs } from "./draft.ts";
import type { AskSession } from "./session.ts";
import type { OpenForm } from "./state.ts";
import { showInTerminal } from "./terminal/index.ts";

/** Shows a form in Pi's terminal, or as dialogs over RPC, until the user ends it or `signal` aborts. */
export async function showForm(
  session: AskSession,
  ctx: ExtensionContext,
  open: OpenForm,
  options: { signal: AbortSignal; isReplay: boolean },
): Promise<PromptReply<FormPrompt>> {
  const { signal } = options;
  if (!signal.aborted)
    await (ctx.mode === "tui" ? showInTerminal(session, ctx, open, options) : showDialogs(ctx, open, signal));
  const { form, drafts, outcome } = open.state;
  if (!outcome && !signal.aborted) throw new Error("this host did not show it");
  return !outcome || outcome === "cancel" ? { cancelled: true } : { answers: toInputs(form, drafts), mode: outcome };
}
