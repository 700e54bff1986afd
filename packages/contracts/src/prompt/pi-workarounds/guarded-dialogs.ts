// Pi's own dialogs take any key. This relies on what Pi does not document: `onTerminalInput` hears a key before a dialog
// does, a dialog has the focus as soon as it is called, and only the terminal calls a widget's factory, at once.
import type { Prompt } from "../kinds.ts";
import { type PromptEditor, TypingGuard } from "../typing-guard.ts";

/** The part of `ctx.ui` that the guard of Pi's dialogs needs. */
export interface PromptTerminal extends PromptEditor {
  setWidget(
    key: string,
    content: string[] | ((tui: object) => { render(): string[]; invalidate(): void }) | undefined,
  ): void;
}

/** Opens one of Pi's dialogs, with the guard in front of it. */
export type GuardDialog = <Reply>(open: () => Promise<Reply>, takesText?: boolean) => Promise<Reply>;

interface Screen {
  getFocusedComponent?(): unknown;
}

const WIDGET = "pi-consort-typing";

/** One guard for all the dialogs of a prompt. Outside the terminal it does nothing. */
export function guardDialogs(given: Partial<PromptTerminal>, prompt: Prompt, closed: AbortSignal): GuardDialog {
  let screen = undefined as Screen | undefined;
  given.setWidget?.(WIDGET, (tui) => {
    screen = tui;
    return { render: () => [], invalidate: () => undefined };
  });
  if (!screen) return (open) => open();
  const ui = given as PromptTerminal;
  ui.setWidget(WIDGET, undefined);
  const guard = new TypingGuard(ui, prompt);
  const showHint = ({ hint }: { hint?: string | undefined }): void => ui.setWidget(WIDGET, hint ? [hint] : undefined);

  return async (open, takesText) => {
    const reply = open();
    const dialog = screen?.getFocusedComponent?.();
    showHint(guard);
    const stopListening = ui.onTerminalInput((data) => {
      // The key belongs to a dialog above this one, and may close it.
      if (screen?.getFocusedComponent?.() !== dialog) return void guard.restart();
      const consume = guard.take(data, takesText);
      showHint(guard);
      return { consume };
    });
    let isOpen = true;
    function close(): void {
      if (!isOpen) return;
      isOpen = false;
      stopListening();
      showHint({});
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
