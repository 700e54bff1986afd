import { type ExtensionContext, getSelectListTheme } from "@earendil-works/pi-coding-agent";
import { type AutocompleteProvider, Editor, type TUI } from "@earendil-works/pi-tui";
import type { AskSession } from "../session.ts";

/** Stands for a border, which the form has no room for. */
export const BORDER = "\0";

class BorderlessEditor extends Editor {
  protected override renderTopBorder(): string {
    return BORDER;
  }

  protected override renderBottomBorder(): string {
    return BORDER;
  }
}

/** Pi's own provider, which knows where `fd` is, but without the slash commands. */
function completionsOf(session: AskSession, ctx: ExtensionContext): AutocompleteProvider | undefined {
  if (!session.completions) ctx.ui.addAutocompleteProvider((current) => (session.completions = current));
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
  const completions = completionsOf(session, ctx);
  if (completions) editor.setAutocompleteProvider(completions);
  return editor;
}
