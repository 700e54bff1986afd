import type { Item, RunTotals, Tile, Update } from "../wire.ts";

export interface PageState {
  connection: "connecting" | "open" | "lost" | "closed";
  /** Why the server refused, if it did. */
  refusal?: string;
  /** Whether the reader has asked for earlier items. */
  wentBack?: boolean;
  epoch?: string;
  /** The index of the first of `items`. */
  from: number;
  items: readonly Item[];
  firstRun?: RunTotals;
  session?: Update["session"];
  tiles: readonly Tile[];
}

export const INITIAL_STATE: PageState = { connection: "connecting", from: 0, items: [], tiles: [] };

export function applyUpdate(before: PageState, update: Update): PageState {
  const { reset, length, changes = [], tiles } = update;
  const state = reset ? { ...before, ...reset, items: [], firstRun: undefined } : before;
  const items = state.items.slice(0, length === undefined ? undefined : length - state.from);
  for (const [index, change] of changes) {
    const item = items[index - state.from];
    if (!("append" in change)) items[index - state.from] = change;
    else if (item && "text" in item) items[index - state.from] = { ...item, text: item.text + change.append };
  }
  const known = [...(tiles?.changed ?? []), ...state.tiles];
  return {
    ...state,
    connection: update.closed ? "closed" : "open",
    refusal: undefined,
    items,
    firstRun: update.firstRun ?? state.firstRun,
    session: update.session ?? state.session,
    tiles: tiles ? tiles.order.flatMap((id) => known.find((tile) => tile.id === id) ?? []) : state.tiles,
  };
}
