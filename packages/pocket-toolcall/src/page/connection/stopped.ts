// A Pi that has gone can't say that its calls have stopped, so the page says it.
import { isOpen } from "@pi-consort/session-model/items";
import type { Item } from "../../protocol/transcript.ts";
import type { PageState } from "./state.ts";

function stop(item: Item): Item {
  if (item.type === "thinking") return { ...item, streaming: false };
  if (!item.status || !isOpen(item.status)) return item;
  if (item.type === "call") return { ...item, status: "stopped", outcome: "stopped" };
  // The last line of a running `!` command says that it runs.
  return { ...item, status: "stopped", text: `${item.text.slice(0, item.text.lastIndexOf("\n"))}\n■ stopped` };
}

export function stopIfGone(state: PageState): PageState {
  const { connection, isOffline, items, tiles, session, firstRun } = state;
  if (isOffline || !["closed", "silent", "refused"].includes(connection)) return state;
  const endOfRun = items.findIndex(({ type }) => type !== "call" && type !== "thinking");
  const inFirstRun = endOfRun < 0 ? items : items.slice(0, endOfRun);
  const stopped = inFirstRun.filter((item) => item.type === "call" && isOpen(item.status)).length;
  return {
    ...state,
    items: items.map(stop),
    firstRun: firstRun && { ...firstRun, stopped: firstRun.stopped + stopped },
    tiles: tiles.map((tile) => ({ ...tile, steps: tile.steps.map(stop) })),
    session: session && { ...session, busy: false },
  };
}
