import { type ExtensionContext, getSelectListTheme } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider, Editor, TUI } from "@earendil-works/pi-tui";
import { borrowAutocompleteProvider } from "../pi-workarounds/autocomplete-provider.ts";
import { BorderlessEditor } from "../pi-workarounds/borderless-editor.ts";
import type { AskSession } from "../session.ts";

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

export function createEditor(session: AskSession, ctx: ExtensionContext, tui: TUI): Editor {
  const editor = new BorderlessEditor(tui, { borderColor: (text) => text, selectList: getSelectListTheme() });
  const completions = createCompletions(session, ctx);
  if (completions) editor.setAutocompleteProvider(completions);
  return editor;
}
