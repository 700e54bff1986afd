import { type ExtensionContext, getMarkdownTheme } from "@earendil-works/pi-coding-agent";
import type { Component, Focusable, TUI } from "@earendil-works/pi-tui";
import type { FormPrompt, PromptReply } from "@pi-consort/contracts";
import { once } from "@pi-consort/kit/extension/once";
import { count } from "@pi-consort/session-model/text";
import { readConfig } from "../config.ts";
import { toInputs } from "../draft.ts";
import { linesLeftForDialog } from "@pi-consort/kit/pi-workarounds/dialog-room";
import type { AskSession } from "../session.ts";
import type { OpenForm } from "../state.ts";
import { FormComponent } from "./component.ts";
import { createEditor } from "./editor.ts";
import { StrayKeys } from "./stray-keys.ts";
import { FormView } from "./view.ts";

/** A throw in a frame or on a key would end Pi, and leave the start of the form with no completion. */
function guarded(form: FormComponent, strays: StrayKeys, fail: (error: unknown) => void): Component & Focusable {
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      queueMicrotask(() => fail(error));
      return undefined;
    }
  };
  return {
    get focused() {
      return form.focused;
    },
    set focused(focused) {
      form.focused = focused;
    },
    get capturesViewportInput() {
      return form.capturesViewportInput;
    },
    invalidate: () => form.invalidate(),
    render: (width) => attempt(() => form.render(width)) ?? [],
    handleInput: (data) => attempt(() => strays.take(data) || form.handleInput(data)),
    handleMouse: (event) => attempt(() => form.handleMouse(event)),
  };
}

/** About two thirds of the screen at most, so that the transcript stays readable. */
function formHeight(dialog: Component, tui: TUI, width: number): number {
  const wanted = Math.max(14, Math.floor(tui.terminal.rows * 0.65));
  return Math.max(4, Math.min(linesLeftForDialog(dialog, tui, width), wanted));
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
  const strays = new StrayKeys(ui.getEditorText() !== "");
  let abort = (): void => undefined;
  let ticker: NodeJS.Timeout | undefined;
  const restore = once(() => {
    clearInterval(ticker);
    if (strays.text) ui.setEditorText(ui.getEditorText() + strays.text);
    ui.setWorkingVisible(true);
  });
  ui.setWorkingVisible(false);
  try {
    const failure = await ui.custom<{ error: unknown } | undefined>(
      (tui, theme, keybindings, done) => {
        const view = new FormView(theme, getMarkdownTheme());
        const form: FormComponent = new FormComponent(open, {
          tui,
          room: (width) => formHeight(dialog, tui, width),
          keys: { keybindings, bindings },
          view,
          newEditor: () => createEditor(session, ctx, tui),
          close: () => done(undefined),
          stopRun() {
            // Closed first: stopping puts queued messages into Pi's editor, which closing would overwrite.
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
        const dialog = guarded(form, strays, (error) => done({ error }));
        return dialog;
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
