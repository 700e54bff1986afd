import { useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import type { PageState } from "../connection/state.ts";
import { isNearEnd, Scroller } from "./scroller.ts";
import { openView, type View } from "./view.ts";

history.scrollRestoration = "manual";

interface Place {
  view: View;
  /** The end is out of sight. */
  isAway: boolean;
  /** The end has changed since the reader was there. */
  hasNews: boolean;
  toEnd: () => void;
}

function describeEnd({ from, items }: PageState): string {
  const last = items.at(-1);
  return `${from + items.length} ${last?.type === "call" ? last.status : (last?.text.length ?? 0)}`;
}

/** Calls `settle` whenever the place may have moved. */
function watchPage(view: View, scroller: Scroller, settle: () => void): () => void {
  const stopped = new AbortController();
  const options = { signal: stopped.signal };
  const observer = new ResizeObserver(settle);
  for (const element of document.querySelectorAll("header, main, .bottom")) observer.observe(element);
  for (const type of ["scroll", "resize"]) addEventListener(type, settle, options);
  addEventListener("pagehide", () => view.save(), options);
  // A phone may discard a hidden tab with no further word.
  document.addEventListener("visibilitychange", () => view.save(), options);
  const hold = ({ target }: Event): void => {
    const control = target instanceof Element ? target.closest("summary, .more") : null;
    const place = control?.closest<HTMLElement>("[data-place]");
    if (place) scroller.hold(place);
  };
  addEventListener("click", hold, { ...options, capture: true });
  return () => {
    stopped.abort();
    observer.disconnect();
    view.save();
  };
}

export function usePlace(state: PageState): Place {
  const { epoch, from, items } = state;
  const [, redraw] = useReducer<number, undefined>((times) => times + 1, 0);
  const [isAway, setIsAway] = useState(false);
  const view = useMemo(() => openView(epoch ?? "", () => redraw(undefined)), [epoch]);
  const { saved } = view;
  const end = describeEnd(state);
  const follower = useMemo<{ scroller?: Scroller; end?: string }>(() => ({}), [view]);

  // Only news folds anything, so that nothing moves when the reader merely arrives at the end.
  if (saved.horizon === undefined || (!saved.anchor && follower.end !== end)) saved.horizon = from + items.length;
  follower.end = end;

  function settle(): void {
    follower.scroller?.settle();
    if (!saved.anchor || isNearEnd()) saved.seenEnd = follower.end;
    setIsAway(saved.anchor !== undefined && !isNearEnd());
  }

  useLayoutEffect(() => {
    if (epoch === undefined) return undefined;
    return watchPage(view, (follower.scroller = new Scroller(view)), settle);
  }, [view]);
  useLayoutEffect(settle);

  return { view, isAway, hasNews: saved.seenEnd !== end, toEnd: () => (follower.scroller?.toEnd(), settle()) };
}
