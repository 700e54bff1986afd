// Gives each open overlay an entry in the browser's history, so that Back closes it and stays on the page.
import { isRecord } from "@pi-consort/session-model/record";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The way to close each open overlay, the topmost last. */
const overlays: (() => void)[] = [];
let isGoingBack = false;

function countEntries(): number {
  const state: unknown = history.state;
  return isRecord(state) && typeof state.overlays === "number" ? state.overlays : 0;
}

function matchHistory(): void {
  if (isGoingBack) return;
  for (let entry = countEntries() + 1; entry <= overlays.length; entry++) history.pushState({ overlays: entry }, "");
  isGoingBack = countEntries() > overlays.length;
  if (isGoingBack) history.go(overlays.length - countEntries());
}

addEventListener("popstate", () => {
  if (!isGoingBack) for (const close of overlays.splice(countEntries()).reverse()) close();
  isGoingBack = false;
  matchHistory();
});
// A reload closes every overlay, and leaves its entry behind.
matchHistory();

/** While `isOpen`, Back calls `close`. Overlays may lie on top of each other, and may close in any other way too. */
export function useBackToClose(isOpen: boolean, close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    const overlay = (): void => latest.current();
    overlays.push(overlay);
    // Later, so that an overlay that takes another's place also takes its entry.
    queueMicrotask(matchHistory);
    return () => {
      if (overlays.includes(overlay)) overlays.splice(overlays.indexOf(overlay), 1);
      queueMicrotask(matchHistory);
    };
  }, [isOpen]);
}
