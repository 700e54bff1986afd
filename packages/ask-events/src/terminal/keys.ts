import { decodePrintableKey, matchesKey } from "@earendil-works/pi-tui";
import { type Keybindings, keyName } from "@pi-consort/kit/terminal/key-name";
import type { Bindings, FormAction } from "../bindings.ts";
import { type Action, type FormState, rowsOf } from "../state.ts";
import type { KeyNames } from "./bars.ts";

/** Pi's keys, and the form's own. */
export interface Keys {
  keybindings: Keybindings;
  bindings: Bindings;
}

export function keyNames({ keybindings, bindings }: Keys): KeyNames {
  return {
    ...bindings,
    confirm: keyName(keybindings, "tui.select.confirm"),
    cancel: keyName(keybindings, "tui.select.cancel"),
    submit: keyName(keybindings, "tui.input.submit"),
    newLine: keyName(keybindings, "tui.input.newLine"),
  };
}

export function isKeyFor({ bindings }: Keys, action: FormAction, data: string): boolean {
  const key = bindings[action];
  return key !== undefined && matchesKey(data, key);
}

/** What a key or an IME has typed, if it is text. */
export function typedText(data: string): string | undefined {
  const typed = decodePrintableKey(data) ?? data;
  return /^\P{Cc}+$/u.test(typed) ? typed : undefined;
}

export const isPaste = (data: string): boolean => data.startsWith("\x1b[200~");

export function tabKey({ tab }: FormState, data: string, keys: Keys, arrows: boolean): Action | undefined {
  if (isKeyFor(keys, "next", data)) return { type: "tab", tab: tab + 1 };
  if (isKeyFor(keys, "previous", data)) return { type: "tab", tab: tab - 1 };
  if (arrows && matchesKey(data, "right")) return { type: "tab", tab: tab + 1 };
  if (arrows && matchesKey(data, "left")) return { type: "tab", tab: tab - 1 };
  return undefined;
}

/** What a key that types nothing does while no editor is open. */
export function formKey(state: FormState, data: string, keys: Keys): Action | undefined {
  const { cursor } = state;
  const rows = rowsOf(state);
  if (isKeyFor(keys, "toggle", data)) return { type: "toggle", row: cursor };
  if (isKeyFor(keys, "questionNote", data)) return { type: "edit", field: "note" };
  if (isKeyFor(keys, "note", data)) return { type: "edit", field: rows[cursor]?.kind === "option" ? cursor : "note" };
  if (keys.keybindings.matches(data, "tui.select.cancel")) return { type: "cancel" };
  if (keys.keybindings.matches(data, "tui.select.confirm")) return { type: "press", row: cursor };
  if (matchesKey(data, "home")) return { type: "move", row: 0 };
  if (matchesKey(data, "end")) return { type: "move", row: rows.length - 1 };
  return tabKey(state, data, keys, true);
}
