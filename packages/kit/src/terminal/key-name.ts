import type { KeybindingsManager } from "@earendil-works/pi-coding-agent";

export type Keybindings = Pick<KeybindingsManager, "matches" | "getKeys">;

/** The user's first key for an action, as every hint of ours writes it. */
export function keyName(keybindings: Keybindings, action: Parameters<Keybindings["getKeys"]>[0]): string {
  return (keybindings.getKeys(action)[0] ?? "").replace("escape", "esc");
}
