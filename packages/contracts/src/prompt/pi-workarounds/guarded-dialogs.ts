// Pi's own dialogs take any key. This relies on what Pi does not document: `onTerminalInput` hears a key before a dialog
// does, a dialog has the focus as soon as it is called, and only the terminal calls a widget's factory, at once.
import { readKey } from "../keys.ts";
import type { Prompt } from "../kinds.ts";
import { type PromptEditor, TypingGuard } from "../typing-guard.ts";

/** The part of `ctx.ui` that the guard of Pi's dialogs needs. */
export interface PromptTerminal extends PromptEditor {
  setStatus(key: string, text: string | undefined): void;
  setWidget(
    key: string,
    content: string[] | ((tui: object) => { render(): string[]; invalidate(): void }) | undefined,
  ): void;
}

/** Opens one of Pi's dialogs, with the guard in front of it. */
export type GuardDialog = <Reply>(open: () => Promise<Reply>, takesText?: boolean) => Promise<Reply>;

interface Screen {
  terminal: { columns: number; rows: number };
  getFocusedComponent?(): { render(width: number): string[] } | null;
}

/** Pi sorts the footer's statuses by their keys, and cuts off the last. */
const KEY = "0-pi-consort-typing";
/** What the footer, a line of the transcript, the working line and the hint take. */
const LINES_BESIDE_DIALOG = 8;

/** One guard for all the dialogs of a prompt. Outside the terminal it does nothing. */
export function guardDialogs(given: Partial<PromptTerminal>, prompt: Prompt, closed: AbortSignal): GuardDialog {
  let screen = undefined as Screen | undefined;
  given.setWidget?.(KEY, (tui) => {
    screen = tui as Screen;
    return { render: () => [], invalidate: () => undefined };
  });
  if (!screen) return (open) => open();
  const ui = given as PromptTerminal;
  ui.setWidget(KEY, undefined);
  const guard = new TypingGuard(ui, prompt);

  return async (open, takesText) => {
    const reply = open();
    const dialog = screen?.getFocusedComponent?.();
    const { columns = 0, rows = 0 } = screen?.terminal ?? {};
    // A tall dialog squeezes the widgets out, but not the footer.
    const isTall = (dialog?.render(columns).length ?? 0) + LINES_BESIDE_DIALOG > rows;
    const showHint = (hint?: string): void =>
      isTall ? ui.setStatus(KEY, hint) : ui.setWidget(KEY, hint ? [hint] : undefined);
    showHint(guard.hint);
    let isAnswered = false;
    const stopListening = ui.onTerminalInput((data) => {
      const isEnter = readKey(data).type === "enter";
      // Keys that arrive together all come before `reply` resolves, and a second Enter would send the draft.
      if (isAnswered && isEnter && screen?.getFocusedComponent?.() !== dialog) return { consume: true };
      // The key belongs to a dialog above this one, and may close it.
      if (screen?.getFocusedComponent?.() !== dialog) return void guard.restart();
      const consume = guard.take(data, takesText);
      isAnswered ||= isEnter && !consume;
      showHint(guard.hint);
      return { consume };
    });
    let isOpen = true;
    function close(): void {
      if (!isOpen) return;
      isOpen = false;
      stopListening();
      showHint();
      guard.close();
    }
    // At once, since the next prompt may open before this dialog's promise resolves.
    closed.addEventListener("abort", close);
    try {
      return await reply;
    } finally {
      closed.removeEventListener("abort", close);
      close();
    }
  };
}
