import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  askUser,
  type AskUserOptions,
  type ConfirmationPrompt,
  type FormPrompt,
  type Prompt,
  promptBody,
  type PromptOutcome,
  type PromptReply,
  type PromptView,
  showInDialogs,
  TypingGuard,
} from "@pi-consort/contracts/prompt";
import { type Component, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { oneLine } from "@pi-consort/session-model/text";
import { fitsDialog } from "../pi-workarounds/dialog-size.ts";
import { closeOnBlur } from "../pi-workarounds/overlay-focus.ts";
import { keyName } from "../terminal/key-name.ts";

const isYesOrNo = (prompt: Prompt): prompt is ConfirmationPrompt =>
  prompt.kind === "confirmation" && !prompt.alternatives?.length;

/** Shows a prompt's long text a screen at a time. True once the user has pressed Enter on its last page. */
function readToEnd(ctx: ExtensionContext, prompt: Exclude<Prompt, FormPrompt>, signal: AbortSignal): Promise<boolean> {
  const text = promptBody(prompt);
  const lastStep = isYesOrNo(prompt) ? (prompt.confirmLabel ?? "confirm") : "choose";
  const heading = oneLine(prompt.title);
  return ctx.ui.custom<boolean>(
    (tui, theme, keybindings, closePager) => {
      const guard = new TypingGuard(ctx.ui, prompt, keybindings);
      let isOpen = true;
      function done(wasRead: boolean): void {
        if (isOpen) guard.close(() => closePager(wasRead));
        isOpen = false;
      }
      let top = 0;
      let lastTop = Infinity;
      let wrapped = { width: 0, lines: [""] };
      const height = (): number => Math.max(1, tui.terminal.rows - 2);
      const scroll = (by: number): void => {
        // Keys that come before the first frame must not skip a page.
        if (lastTop === Infinity) return;
        top = Math.max(0, Math.min(top + by, lastTop));
        tui.requestRender();
      };
      signal.addEventListener("abort", () => done(false));
      const pager: Component = {
        invalidate: () => undefined,
        render(width) {
          if (wrapped.width !== width) wrapped = { width, lines: wrapTextWithAnsi(text, width) };
          lastTop = Math.max(0, wrapped.lines.length - height());
          const confirm = `${keyName(keybindings, "tui.select.confirm")} ${top < lastTop ? "read on" : oneLine(lastStep)}`;
          const hint = `${confirm} · ${keyName(keybindings, "tui.select.cancel")} cancel · ↑↓ scroll`;
          const page = Array.from({ length: height() }, (_, row) => wrapped.lines[top + row] ?? "");
          return [
            theme.fg("accent", heading),
            ...page,
            guard.hint ? theme.fg("warning", guard.hint) : theme.fg("dim", hint),
          ].map((line) => truncateToWidth(line, width));
        },
        handleInput(data) {
          if (guard.take(data)) tui.requestRender();
          else if (keybindings.matches(data, "tui.select.cancel")) done(false);
          else if (keybindings.matches(data, "tui.select.up")) scroll(-1);
          else if (keybindings.matches(data, "tui.select.down")) scroll(1);
          else if (!keybindings.matches(data, "tui.select.confirm")) return;
          else if (top < lastTop) scroll(height());
          else done(true);
        },
        handleMouse: ({ wheelDelta = 0 }) => (scroll(wheelDelta), { handled: true }),
      };
      return closeOnBlur(pager, () => done(false));
    },
    { overlay: true, overlayOptions: { width: "100%" }, blocked: { kind: "permission", message: heading } },
  );
}

/** Pi's dialog would take a yes to text that nobody saw, so text that does not fit is read first. */
async function showInTerminal(ctx: ExtensionContext, signal: AbortSignal, view: PromptView): Promise<PromptReply> {
  const { prompt } = view;
  if (prompt.kind === "form") return showInDialogs(ctx.ui, prompt, signal, view);
  const text = promptBody(prompt);
  // The arrow before an option takes two columns, and the dash before its description three.
  const options =
    prompt.kind === "confirmation"
      ? ["Yes", "No", ...(prompt.alternatives ?? []).map(({ label }) => `→ ${label}`)]
      : prompt.options.map(({ label, description }) => `→ ${label}${description ? ` — ${description}` : ""}`);
  const settings = { ...view, offersAlternatives: true };
  if (text === "" || fitsDialog([prompt.title, text, ...options]))
    return showInDialogs(ctx.ui, prompt, signal, settings);

  const wasRead = await readToEnd(ctx, prompt, signal);
  if (isYesOrNo(prompt)) return { confirmed: wasRead };
  if (!wasRead) return { cancelled: true };
  const message = fitsDialog([prompt.title, prompt.message ?? "", ...options]) ? prompt.message : undefined;
  return showInDialogs(ctx.ui, { ...prompt, message, preview: undefined }, signal, settings);
}

/** Asks the user on every surface: `askUser`, with a pager in the terminal for text that Pi's dialog would cut off. */
export function ask<Asked extends Prompt>(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  prompt: Asked,
  options: AskUserOptions<Asked> = {},
): Promise<PromptOutcome<Asked>> {
  if (ctx.mode !== "tui") return askUser(pi, ctx, prompt, options);
  const show = (signal: AbortSignal, view: PromptView) =>
    showInTerminal(ctx, signal, view) as Promise<PromptReply<Asked>>;
  return askUser(pi, ctx, prompt, { show, ...options });
}
