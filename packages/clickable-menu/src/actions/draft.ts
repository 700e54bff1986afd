import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { getKeybindings } from "@earendil-works/pi-tui";
import { tell } from "@pi-consort/kit/report";
import type { MenuSession } from "../session.ts";

const CHECK_EVERY_MS = 100;
/** Someone who has just emptied the editor may still be holding Backspace, or about to type. */
const PAUSE_MS = 1000;

/**
 * Pi has no event for a built-in command or a change to the editor, so this looks. A draft is put back whenever the
 * editor is empty, until the user changes it: some commands, such as `/export`, clear the editor again as they end.
 */
function watchEditor({ drafts, ended }: MenuSession, ctx: ExtensionContext): void {
  const { ui } = ctx;
  let typingUntil = 0;
  let told: string | undefined;

  function release(): void {
    drafts.pop();
    if (drafts.length === 0) stop();
  }

  function check(): void {
    const [text, draft = ""] = [ui.getEditorText(), drafts.at(-1)];
    if (text === draft) return;
    if (text === "") {
      if (Date.now() >= typingUntil) ui.setEditorText(draft);
    } else if (told !== draft) {
      // A command that added to it has lost nothing.
      if (!text.startsWith("/") && text.includes(draft)) return release();
      told = draft;
      tell(ctx, `Your draft comes back when the editor is empty again:\n${draft}`);
    }
  }

  const timer = setInterval(check, CHECK_EVERY_MS).unref();

  // This listener hears a key before the editor does.
  const stopListening = ui.onTerminalInput((data) => {
    const before = ui.getEditorText();
    if (before !== "" && before !== drafts.at(-1)) check();
    typingUntil = getKeybindings().matches(data, "tui.input.submit") ? 0 : Date.now() + PAUSE_MS;
    queueMicrotask(() => {
      if (!ended.aborted && before === drafts.at(-1) && ui.getEditorText() !== before) release();
    });
    return undefined;
  });

  // The editor outlives the session, as after `/new` or `/reload`.
  function handOver(): void {
    ui.setEditorText([...new Set([...drafts.splice(0), ui.getEditorText()])].filter(Boolean).join("\n\n"));
    stop();
  }

  function stop(): void {
    clearInterval(timer);
    stopListening();
    ended.removeEventListener("abort", handOver);
  }
  ended.addEventListener("abort", handOver);
}

/** Sees to it that what is in the editor now comes back, should a command take its place. */
export function keepDraft(session: MenuSession, ctx: ExtensionContext): void {
  const draft = ctx.mode === "tui" ? ctx.ui.getEditorText() : "";
  if (draft.trim() === "" || session.drafts.includes(draft)) return;
  if (session.drafts.push(draft) === 1) watchEditor(session, ctx);
}
