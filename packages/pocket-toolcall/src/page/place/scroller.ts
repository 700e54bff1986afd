// Keeps the reader's place while the page changes around it. Safari has no scroll anchoring, and no browser's lasts
// through a reload.
import type { Anchor, View } from "./view.ts";

/** Scrolling down to this near the end is reaching it. */
const NEAR_END = 40;

const page = document.documentElement;
const maxScroll = (): number => Math.max(0, page.scrollHeight - page.clientHeight);
/** Within the page, which Safari's bounce leaves. */
const currentScroll = (): number => Math.min(Math.max(0, scrollY), maxScroll());
const listPlaces = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[data-place]")];

export const isNearEnd = (): boolean => maxScroll() - currentScroll() <= NEAR_END;

function toAnchor(element: HTMLElement): Anchor {
  const { top, height } = element.getBoundingClientRect();
  return { name: element.dataset.place ?? "", top, height, windowWidth: innerWidth };
}

/** The first item in view. A run, whose steps come and go, or a row that "Show earlier" moves, is the last choice. */
function findAnchor(): Anchor | undefined {
  const below = document.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
  let movable: HTMLElement | undefined;
  for (const element of listPlaces()) {
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom <= below) continue;
    if (movable && top > innerHeight) break;
    if (!element.matches("[data-group], .earlier *")) return toAnchor(element);
    if (!movable || movable.contains(element)) movable = element;
  }
  return movable && toAnchor(movable);
}

/** How far the page must scroll to have the anchor where it was. A name starts with its item's index. */
function measureDrift({ name, top, height, windowWidth }: Anchor): number {
  const element =
    document.querySelector(`[data-place="${CSS.escape(name)}"]`) ??
    listPlaces().findLast(({ dataset }) => parseInt(dataset.place ?? "") <= parseInt(name));
  if (!element) return 0;
  const now = element.getBoundingClientRect();
  // At another width the text wraps anew, so the same share of the item stays above the window.
  const hasRewrapped = windowWidth !== innerWidth && top < 0 && height > 0;
  return now.top - (hasRewrapped ? (top * now.height) / height : top);
}

export class Scroller {
  private readonly view: View;
  private last = { scroll: currentScroll(), max: -1, width: innerWidth };

  constructor(view: View) {
    this.view = view;
  }

  /** Call it after any scroll or change of layout. It tells the reader's own scrolling from the rest, and undoes the rest. */
  settle(): void {
    const { saved } = this.view;
    const [scroll, max] = [currentScroll(), maxScroll()];
    const wasPushedUp = scroll < this.last.scroll && max < this.last.max && scroll >= max - 1;
    const moved = wasPushedUp || innerWidth !== this.last.width ? 0 : scroll - this.last.scroll;
    const hasMoved = Math.abs(moved) >= 1;

    let target = scroll;
    if (saved.anchor) target += measureDrift(saved.anchor) + moved;
    else if (moved > -1 && max !== this.last.max) target = max;
    if (Math.abs(target - scroll) >= 1) scrollTo(scrollX, target);

    // A reader who scrolled to what was the end has reached it, even if it has grown since.
    const hasReachedEnd = hasMoved && moved > 0 && (isNearEnd() || scroll >= this.last.max - 1);
    if (hasReachedEnd || (wasPushedUp && target >= max)) saved.anchor = undefined;
    else if (hasMoved) saved.anchor = findAnchor();
    this.last = { scroll: currentScroll(), max: hasReachedEnd && !isNearEnd() ? -1 : max, width: innerWidth };
  }

  /** What the reader opens or closes stays under their finger. */
  hold(element: HTMLElement): void {
    this.settle();
    this.view.saved.anchor = toAnchor(element);
  }

  toEnd(): void {
    this.view.saved.anchor = undefined;
    this.last = { scroll: currentScroll(), max: -1, width: innerWidth };
    this.settle();
  }
}
