import { fuzzyFilter } from "@earendil-works/pi-tui";
import type { PromptOption } from "@pi-consort/contracts";

/** An item with `checked` is a toggle, which flips without closing the picker. */
export interface PickerItem extends Omit<PromptOption, "value" | "input"> {
  /** Unique, and the same after the items are loaded again. */
  key: string;
  /** One character that chooses it. */
  hotkey?: string;
  /** Drawn as a part of the item above. */
  nested?: boolean;
  /** Shown only in a search. */
  searchOnly?: boolean;
  /** Left out on the surfaces beside the terminal, such as a phone. */
  terminalOnly?: boolean;
}

interface PickerRow<Item> {
  /** A row with no item is a heading. */
  item?: Item;
  heading?: string;
}

export interface PickerState<Item extends PickerItem = PickerItem> {
  items: readonly Item[];
  /** Undefined until the user starts to search. */
  query?: string;
  rows: readonly PickerRow<Item>[];
  /** Index in `rows`, always of an item unless there is none. */
  cursor: number;
  /** The first row in view. */
  top: number;
  /** How many rows are in view. */
  height: number;
}

export type PickerAction<Item> =
  | { type: "step"; by: 1 | -1 }
  | { type: "jump" | "scroll"; by: number }
  | { type: "point"; row: number }
  | { type: "search"; query: string | undefined }
  | { type: "resize"; height: number }
  | { type: "replace"; items: readonly Item[] };

/** The items that are shown until the user searches. */
export function listedItems<Item extends Pick<PickerItem, "searchOnly">>(items: readonly Item[]): Item[] {
  return items.filter((item) => !item.searchOnly);
}

/**
 * The best match first: an exact label, a command of that name, a fuzzy match of the label, and then a mention.
 * Descriptions are long enough to match any few letters in order, so they need whole pieces.
 */
export function searchItems<Item extends PickerItem>(items: readonly Item[], query: string): Item[] {
  const wanted = query.trim().toLowerCase();
  const labelled = (label: string): Item[] => items.filter((item) => item.label.toLowerCase() === label);
  const words = wanted.split(/\s+/);
  const mentioning = items.filter((item) => {
    const text = `${item.label} ${item.description ?? ""} ${item.group ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const fuzzy = fuzzyFilter([...items], query, (item) => item.label);
  return [...new Set([...labelled(wanted), ...labelled(`/${wanted}`), ...fuzzy, ...mentioning])];
}

function rowsOf<Item extends PickerItem>(items: readonly Item[], query: string | undefined): PickerRow<Item>[] {
  if (query?.trim()) return searchItems(items, query).map((item) => ({ item }));
  return listedItems(items).flatMap((item, index, listed) =>
    item.group && item.group !== listed[index - 1]?.group ? [{ heading: item.group }, { item }] : [{ item }],
  );
}

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));

/** Puts the cursor on the item at or after `row`, and scrolls no further than it takes to show it and its heading. */
function focus<Item extends PickerItem>(state: PickerState<Item>, row: number): PickerState<Item> {
  const { rows, height } = state;
  const target = clamp(row, 0, rows.length - 1);
  const cursor = rows[target]?.heading === undefined ? target : target + 1;
  const first = height > 1 && rows[cursor - 1]?.heading !== undefined ? cursor - 1 : cursor;
  return { ...state, cursor, top: clamp(clamp(state.top, cursor - height + 1, first), 0, rows.length - height) };
}

export function createPickerState<Item extends PickerItem>(items: readonly Item[], height: number): PickerState<Item> {
  return focus({ items, rows: rowsOf(items, undefined), cursor: 0, top: 0, height }, 0);
}

export function selectedItem<Item extends PickerItem>(state: PickerState<Item>): Item | undefined {
  return state.rows[state.cursor]?.item;
}

export function reducePicker<Item extends PickerItem>(
  state: PickerState<Item>,
  action: PickerAction<Item>,
): PickerState<Item> {
  const { rows, cursor, height } = state;
  switch (action.type) {
    case "step": {
      const next = cursor + (rows[cursor + action.by]?.heading === undefined ? 1 : 2) * action.by;
      return focus(state, next < 0 ? rows.length - 1 : next >= rows.length ? 0 : next);
    }
    case "jump":
      return focus(state, cursor + action.by);
    case "scroll": {
      const top = clamp(state.top + action.by, 0, rows.length - height);
      const last = top + height - 1;
      const inView = clamp(cursor, top, rows[last]?.heading === undefined ? last : last - 1);
      const moved = focus({ ...state, top }, inView);
      return moved.cursor <= last ? { ...moved, top } : moved;
    }
    case "point":
      return rows[action.row]?.item ? { ...state, cursor: action.row } : state;
    case "search":
      if (action.query === state.query) return state;
      return focus({ ...state, query: action.query, rows: rowsOf(state.items, action.query), top: 0 }, 0);
    case "resize":
      return action.height === height ? state : focus({ ...state, height: action.height }, cursor);
    case "replace": {
      const next = { ...state, items: action.items, rows: rowsOf(action.items, state.query) };
      const same = next.rows.findIndex((row) => row.item && row.item.key === selectedItem(state)?.key);
      // The rows must not shift under the pointer when a toggle flips.
      return same === cursor && next.rows.length === rows.length ? next : focus(next, same < 0 ? cursor : same);
    }
  }
}
