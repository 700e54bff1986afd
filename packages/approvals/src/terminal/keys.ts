import { decodePrintableKey, isKeyRepeat, type KeyId, matchesKey } from "@earendil-works/pi-tui";
import { type Keybindings, keyName } from "@pi-consort/kit/terminal/key-name";
import type { Action, ApprovalState } from "./state.ts";

const CONTROLS = {
  up: "up",
  down: "down",
  pageUp: "pageUp",
  pageDown: "pageDown",
  confirm: "enter",
  cancel: "escape",
} as const satisfies Record<string, KeyId>;

type Control = keyof typeof CONTROLS;
export type KeyNames = Record<Control | "stop", string>;

/** Ctrl+C, unless the user has bound another key. */
export const STOP_KEY = "app.clear";

/** A letter always goes to the draft. So where the user has bound a letter, or nothing, the usual key stands in. */
function usesUsualKey(keybindings: Keybindings, control: Control): boolean {
  return /^((shift\+)?(.|space))?$/u.test(keyName(keybindings, `tui.select.${control}`));
}

export function keyNames(keybindings: Keybindings): KeyNames {
  const name = (control: Control): string =>
    usesUsualKey(keybindings, control) ? CONTROLS[control] : keyName(keybindings, `tui.select.${control}`);
  return {
    up: name("up"),
    down: name("down"),
    pageUp: name("pageUp"),
    pageDown: name("pageDown"),
    confirm: name("confirm"),
    cancel: name("cancel"),
    stop: keyName(keybindings, STOP_KEY),
  };
}

/** What a key means that the guard has let through. */
export function readKey(
  data: string,
  { editing, viewport }: ApprovalState,
  keybindings: Keybindings,
): Action | undefined {
  const is = (control: Control): boolean =>
    keybindings.matches(data, `tui.select.${control}`) ||
    (usesUsualKey(keybindings, control) && matchesKey(data, CONTROLS[control]));
  if (editing && /^\P{Cc}+$/u.test(decodePrintableKey(data) ?? data)) return { type: "edit" };
  if (is("cancel")) return isKeyRepeat(data) ? undefined : { type: "escape" };
  if (is("confirm")) return { type: "enter" };
  if (is("pageUp")) return { type: "scroll", lines: -viewport.height };
  if (is("pageDown")) return { type: "scroll", lines: viewport.height };
  if (editing) return { type: "edit" };
  if (is("up")) return { type: "move", by: -1 };
  return is("down") ? { type: "move", by: 1 } : undefined;
}
