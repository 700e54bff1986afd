import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  askUser,
  type AskUserOptions,
  type Prompt,
  promptBody,
  type PromptOutcome,
  type PromptReply,
  type PromptView,
  showInDialogs,
} from "@pi-consort/contracts/prompt";
import { readToEnd } from "./pager.ts";
import { fitsDialog } from "../pi-workarounds/dialog-size.ts";

/** Pi's dialog would take a yes to text that nobody saw, so text that does not fit is read first. */
async function showInTerminal(ctx: ExtensionContext, signal: AbortSignal, view: PromptView): Promise<PromptReply> {
  const { prompt } = view;
  if (prompt.kind === "form") return showInDialogs(ctx.ui, prompt, signal, view);
  const { title } = prompt;
  const text = promptBody(prompt);
  // The arrow before an option takes two columns, and the dash before its description three.
  const options =
    prompt.kind === "confirmation"
      ? ["Yes", "No"]
      : prompt.options.map(({ label, description }) => `→ ${label}${description ? ` — ${description}` : ""}`);
  if (text === "" || fitsDialog([title, text, ...options])) return showInDialogs(ctx.ui, prompt, signal, view);

  if (prompt.kind === "confirmation")
    return { confirmed: await readToEnd(ctx, { title, text, lastStep: prompt.confirmLabel ?? "confirm" }, signal) };
  if (!(await readToEnd(ctx, { title, text, lastStep: "choose" }, signal))) return { cancelled: true };
  return showInDialogs(ctx.ui, { ...prompt, message: undefined, preview: undefined }, signal, view);
}

/** Asks the user on every surface: `askUser`, with a pager in the terminal for text that Pi's dialog would cut off. */
export function ask<Asked extends Prompt>(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  prompt: Asked,
  options: AskUserOptions<Asked> = {},
): Promise<PromptOutcome<Asked>> {
  if (ctx.mode !== "tui" || prompt.kind === "form") return askUser(pi, ctx, prompt, options);
  const show = (signal: AbortSignal, view: PromptView) =>
    showInTerminal(ctx, signal, view) as Promise<PromptReply<Asked>>;
  return askUser(pi, ctx, prompt, { show, ...options });
}
