import { messageOf } from "@pi-consort/session-model/text";
import type { PickerItem } from "./state.ts";

/** What a picker shows and does, on every surface. */
export interface PickerSource<Item extends PickerItem> {
  title: string;
  /** Called at the start, and again after each toggle. */
  load(): readonly Item[] | Promise<readonly Item[]>;
  /** Flips a toggle. What it throws is shown, and the picker stays open. */
  toggle(item: Item): void | Promise<void>;
  /** A few words beside the title, asked for with each frame. */
  summary?(): string;
  /** Shown until the user acts. */
  warning?: string;
  /** Lets 1 to 9 choose the first nine items. Default: false. */
  numbered?: boolean;
  /** A key that closes it, such as the one that opened it. */
  closeKey?: string;
}

export async function flip<Item extends PickerItem>(
  source: PickerSource<Item>,
  item: Item,
): Promise<{ items: readonly Item[]; error?: string }> {
  let error: string | undefined;
  try {
    await source.toggle(item);
  } catch (thrown) {
    error = messageOf(thrown);
  }
  return { items: await source.load(), error };
}

export function checkbox({ checked }: PickerItem): string {
  return checked === undefined ? "" : checked === "mixed" ? "[-] " : checked ? "[x] " : "[ ] ";
}
