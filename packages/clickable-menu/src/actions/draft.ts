import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { tell } from "@pi-consort/kit/report";
import type { MenuSession } from "../session.ts";

const CHECK_EVERY_MS = 50;

/**
 * Pi has no event for a built-in command or an emptied editor, so this looks. A draft is put back whenever the
 * editor is empty, until the user changes it: some commands, such as `/export`, clear the editor again as they end.
 */
function returnDrafts(session: MenuSession, { ui }: ExtensionContext): void {
  const { drafts, ended } = session;
  const timer = setInterval(() => {
    if (ui.getEditorText() === "") ui.setEditorText(drafts.at(-1) ?? "");
  }, CHECK_EVERY_MS).unref();

  // This listener hears a key before the editor does.
  const stopListening = ui.onTerminalInput(() => {
    const draft = drafts.at(-1);
    if (ui.getEditorText() !== draft) return undefined;
    queueMicrotask(() => {
      if (ended.aborted || drafts.at(-1) !== draft || ui.getEditorText() === draft) return;
      drafts.pop();
      if (drafts.length === 0) stop();
    });
    return undefined;
  });

  // The editor outlives the session, as after `/new` or `/reload`.
  function handOver(): void {
    const present = ui.getEditorText();
    ui.setEditorText([...new Set([...drafts.splice(0), present])].filter(Boolean).join("\n\n"));
    stop();
  }

  function stop(): void {
    clearInterval(timer);
    stopListening();
    ended.removeEventListener("abort", handOver);
  }
  ended.addEventListener("abort", handOver);
}

/** A command only runs from the start of the editor, so a draft makes way and comes back afterwards. */
export function putInEditor(session: MenuSession, line: string, ctx: ExtensionContext): void {
  const draft = ctx.ui.getEditorText();
  ctx.ui.setEditorText(line);
  if (draft.trim() === "" || draft === line) return;
  if (!session.drafts.includes(draft) && session.drafts.push(draft) === 1) returnDrafts(session, ctx);
  tell(ctx, `Your draft comes back when the editor is empty again:\n${draft}`);
}
