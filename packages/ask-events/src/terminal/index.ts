import { type ExtensionContext, getMarkdownTheme, getSelectListTheme } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider, Editor, TUI } from "@earendil-works/pi-tui";
import type { FormPrompt, PromptReply } from "@pi-consort/contracts";
import { TypingGuard } from "@pi-consort/contracts/prompt";
import { once } from "@pi-consort/kit/extension/once";
import { count } from "@pi-consort/session-model/text";
import { linesLeftForDialog } from "@pi-consort/kit/pi-workarounds/dialog-room";
import { readConfig } from "../config.ts";
import { toInputs } from "../draft.ts";
import type { AskSession } from "../session.ts";
import type { OpenForm } from "../state.ts";
import { FormComponent } from "./component.ts";
import { FormView } from "./view.ts";
import { borrowAutocompleteProvider } from "../pi-workarounds/autocomplete-provider.ts";
import { BorderlessEditor } from "../pi-workarounds/borderless-editor.ts";

/** Pi's own completions, without the slash commands. */
function createCompletions(session: AskSession, ctx: ExtensionContext): AutocompleteProvider | undefined {
  session.completions ??= borrowAutocompleteProvider(ctx.ui);
  const { completions } = session;
  return (
    completions && {
      getSuggestions: (lines, line, column, options) =>
        line === 0 && /^\s*\//.test(lines[0] ?? "")
          ? Promise.resolve(null)
          : completions.getSuggestions(lines, line, column, options),
      applyCompletion: completions.applyCompletion.bind(completions),
    }
  );
}

function createEditor(session: AskSession, ctx: ExtensionContext, tui: TUI): Editor {
  const editor = new BorderlessEditor(tui, { borderColor: (text) => text, selectList: getSelectListTheme() });
  const completions = createCompletions(session, ctx);
  if (completions) editor.setAutocompleteProvider(completions);
  return editor;
}

/** In the editor's place rather than over the transcript, which stays there to be scrolled and read. */
export async function showInTerminal(
  session: AskSession,
  ctx: ExtensionContext,
  open: OpenForm,
  signal: AbortSignal,
): Promise<PromptReply<FormPrompt>> {
  const { ui } = ctx;
  const { bindings } = readConfig(session, ctx);
  let abort = (): void => undefined;
  let ticker: NodeJS.Timeout | undefined;
  const restore = once(() => {
    clearInterval(ticker);
    ui.setWorkingVisible(true);
  });
  ui.setWorkingVisible(false);
  try {
    const failure = await ui.custom<{ error: unknown } | undefined>(
      (tui, theme, keybindings, closeForm) => {
        const guard = new TypingGuard(ui, open.view?.prompt ?? {}, keybindings);
        let isOpen = true;
        function done(result: { error: unknown } | undefined): void {
          if (isOpen) guard.close(() => closeForm(result));
          isOpen = false;
        }
        const form: FormComponent = new FormComponent(open, {
          tui,
          guard,
          fail: (error) => done({ error }),
          room: (width) => Math.max(4, linesLeftForDialog(form, tui, width, 14)),
          keys: { keybindings, bindings },
          view: new FormView(theme, getMarkdownTheme()),
          newEditor: () => createEditor(session, ctx, tui),
          close: () => done(undefined),
          stopRun() {
            abort();
            open.state = { ...open.state, outcome: "cancel" };
            if (!ctx.isIdle()) ctx.abort();
          },
        });
        abort = () => {
          form.save();
          done(undefined);
          // At once, since the next prompt may open before `custom` resolves.
          restore();
        };
        signal.addEventListener("abort", abort);
        if (open.view?.prompt.expiresAt) ticker = setInterval(() => tui.requestRender(), 1000);
        return form;
      },
      { blocked: { kind: "question", message: `${count(open.state.form.questions.length, "question")} for you` } },
    );
    if (failure) throw failure.error;
    const { form, drafts, outcome } = open.state;
    if (!outcome && !signal.aborted) throw new Error("this host did not show it");
    return !outcome || outcome === "cancel" ? { cancelled: true } : { answers: toInputs(form, drafts), mode: outcome };
  } finally {
    signal.removeEventListener("abort", abort);
    restore();
  }
}
