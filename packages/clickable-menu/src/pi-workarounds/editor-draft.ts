// Keeps the user's unsent text while a command needs Pi's editor. It relies on three things that Pi does not document:
// `onTerminalInput` hears a key before the editor does, the editor has handled that key by the next microtask, and the
// editor's text outlives the session.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { getKeybindings } from "@earendil-works/pi-tui";
import { tell } from "@pi-consort/kit/commands/report";
import type { MenuSession } from "../session.ts";

const CHECK_EVERY_MS = 100;
/** Someone who has just emptied the editor may still be holding Backspace, or about to type. */
const PAUSE_MS = 1000;

/**
 * Pi has no event for a built-in command or a change to the editor, so this polls. A draft is put back whenever the
 * editor is empty, until the user changes it: some commands, such as `/export`, clear the editor again as they end.
 */
function watchEditor({ drafts, ended }: MenuSession, ctx: ExtensionContext): void {
  const { ui } = ctx;
  let typingUntil = 0;
  let announcedDraft: string | undefined;

  function forgetDraft(): void {
    drafts.pop();
    if (drafts.length === 0) stop();
  }

  function restoreIfEmpty(): void {
    const [text, draft = ""] = [ui.getEditorText(), drafts.at(-1)];
    if (text === draft) return;
    if (text === "") {
      if (Date.now() >= typingUntil) ui.setEditorText(draft);
    } else if (announcedDraft !== draft) {
      // A command that only added to the draft has lost none of it.
      if (!text.startsWith("/") && text.includes(draft)) return forgetDraft();
      announcedDraft = draft;
      tell(ctx, `Your draft comes back when the editor is empty again:\n${draft}`);
    }
  }

  const timer = setInterval(restoreIfEmpty, CHECK_EVERY_MS).unref();

  // Once the user edits or sends the restored draft, it is theirs again.
  const stopListening = ui.onTerminalInput((data) => {
    const before = ui.getEditorText();
    if (before !== "" && before !== drafts.at(-1)) restoreIfEmpty();
    typingUntil = getKeybindings().matches(data, "tui.input.submit") ? 0 : Date.now() + PAUSE_MS;
    queueMicrotask(() => {
      if (!ended.aborted && before === drafts.at(-1) && ui.getEditorText() !== before) forgetDraft();
    });
    return undefined;
  });

  // On `/new` or `/reload` the polling ends, so every draft goes back at once.
  function restoreAll(): void {
    ui.setEditorText([...new Set([...drafts.splice(0), ui.getEditorText()])].filter(Boolean).join("\n\n"));
    stop();
  }

  function stop(): void {
    clearInterval(timer);
    stopListening();
    ended.removeEventListener("abort", restoreAll);
  }
  ended.addEventListener("abort", restoreAll);
}

/** Remembers the text in the editor, and puts it back after a command has taken its place. */
export function keepDraft(session: MenuSession, ctx: ExtensionContext): void {
  const draft = ctx.mode === "tui" ? ctx.ui.getEditorText() : "";
  if (draft.trim() === "" || session.drafts.includes(draft)) return;
  if (session.drafts.push(draft) === 1) watchEditor(session, ctx);
}
