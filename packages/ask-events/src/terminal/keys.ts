import { decodeKittyPrintable, matchesKey } from "@earendil-works/pi-tui";
import { type Keybindings, keyName } from "@pi-consort/kit/key-name";
import { type Action, type FormState, questionOf, rowsOf } from "../state.ts";
import type { KeyNames } from "./bars.ts";

export function keyNames(keybindings: Keybindings): KeyNames {
  return {
    confirm: keyName(keybindings, "tui.select.confirm"),
    cancel: keyName(keybindings, "tui.select.cancel"),
    submit: keyName(keybindings, "tui.input.submit"),
    newLine: keyName(keybindings, "tui.input.newLine"),
  };
}

export function tabKey({ tab }: FormState, data: string, arrows: boolean): Action | undefined {
  if (matchesKey(data, "tab") || (arrows && matchesKey(data, "right"))) return { type: "tab", tab: tab + 1 };
  if (matchesKey(data, "shift+tab") || (arrows && matchesKey(data, "left"))) return { type: "tab", tab: tab - 1 };
  return undefined;
}

/** What a key does while no editor is open. */
export function formKey(state: FormState, data: string, keybindings: Keybindings): Action | undefined {
  const { cursor } = state;
  const rows = rowsOf(state);
  const typed = decodeKittyPrintable(data) ?? data;
  if (keybindings.matches(data, "tui.select.cancel")) return { type: "cancel" };
  if (keybindings.matches(data, "tui.select.confirm")) return { type: "press", row: cursor };
  if (matchesKey(data, "space")) return { type: "toggle", row: cursor };
  if (matchesKey(data, "home")) return { type: "move", row: 0 };
  if (matchesKey(data, "end")) return { type: "move", row: rows.length - 1 };
  if (/^[1-9]$/.test(typed))
    return rows[Number(typed) - 1]?.kind === "next" ? undefined : { type: "pick", row: Number(typed) - 1 };
  if (matchesKey(data, "shift+n")) return { type: "edit", field: "note" };
  if (matchesKey(data, "n")) return { type: "edit", field: rows[cursor]?.kind === "option" ? cursor : "note" };
  return tabKey(state, data, true);
}

/** A paste anywhere in a question, or a letter on its row for typing. */
export function startsTyping(state: FormState, data: string): boolean {
  const question = state.discarding ? undefined : questionOf(state);
  if (!question) return false;
  const typed = decodeKittyPrintable(data) ?? data;
  const isText = /^[^\p{Cc}\s]/u.test(typed) && (question.options.length === 0 || !/^\d$/.test(typed));
  return data.startsWith("\x1b[200~") || (isText && state.cursor === question.options.length);
}
