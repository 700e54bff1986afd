// A cursor in a list of rows, and the part of the list that is on screen.

export interface Scroll {
  cursor: number;
  top: number;
}

export interface Extent {
  total: number;
  height: number;
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** Moves the cursor, and scrolls no further than it takes to show it. */
export function pointAt({ top }: Scroll, row: number, { total, height }: Extent): Scroll {
  const cursor = clamp(row, 0, total - 1);
  return { cursor, top: clamp(clamp(top, cursor - height + 1, cursor), 0, total - height) };
}

/** The cursor stays on screen, so that no key acts on a line that the user can't see. */
export function scrollBy(scroll: Scroll, rows: number, { total, height }: Extent): Scroll {
  const top = clamp(scroll.top + rows, 0, total - height);
  return { top, cursor: clamp(scroll.cursor, top, top + height - 1) };
}
