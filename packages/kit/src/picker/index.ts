import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Picker } from "./component.ts";
import { pickInDialogs } from "./dialogs.ts";
import type { PickerSource } from "./source.ts";
import type { PickerItem } from "./state.ts";

export { checkbox, type PickerSource } from "./source.ts";
export { listedItems } from "./state.ts";
export { Picker, type PickerItem };

/**
 * A searchable list with headings, toggles and hover, which pi-tui's lists lack: an overlay in the terminal, and
 * dialogs over RPC. Resolves with the item chosen; a toggle does not end it.
 */
export async function pick<Item extends PickerItem>(
  ctx: ExtensionContext,
  source: PickerSource<Item>,
): Promise<Item | undefined> {
  const items = await source.load();
  if (ctx.mode !== "tui") return pickInDialogs(ctx, source, items);
  return ctx.ui.custom<Item | undefined>(
    (tui, theme, keybindings, done) => new Picker(source, items, { tui, theme, keybindings, done }),
    { overlay: true, overlayOptions: { anchor: "center", width: 88 } },
  );
}
