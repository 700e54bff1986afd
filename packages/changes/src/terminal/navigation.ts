// The moves of the cursor, through the list of files and through a diff.
import { linesToShow, type PatchLine } from "@pi-consort/session-model/changes/patch";
import { countFilesInView, placeComments, splitHeight, wrapDiff } from "./layout.ts";
import { type Extent, pointAt, type Scroll, scrollBy } from "./scroll.ts";
import { lineAtCursor, type OpenDiff, type ReviewState } from "./state.ts";

function listExtent(state: ReviewState): Extent {
  return { total: state.files.length, height: countFilesInView(state) };
}

/** Changes the scroll of whichever is showing. */
export function withScroll(state: ReviewState, change: (scroll: Scroll, extent: Extent) => Scroll): ReviewState {
  const { diff } = state;
  if (!diff) return { ...state, list: change(state.list, listExtent(state)) };
  const extent = { total: diff.rows.length, height: splitHeight(state.size).body };
  return { ...state, diff: { ...diff, scroll: change(diff.scroll, extent) } };
}

export function moveTo(state: ReviewState, row: number): ReviewState {
  return withScroll(state, (scroll, extent) => pointAt(scroll, row, extent));
}

/** A hunk's heading is passed over, so that the cursor stands on the line that a comment would go to. */
export function moveBy(state: ReviewState, rows: number): ReviewState {
  const { diff, list } = state;
  if (!diff) return moveTo(state, list.cursor + rows);
  const row = Math.max(0, diff.scroll.cursor + rows);
  if (diff.rows[row]?.kind !== "hunk") return moveTo(state, row);
  return moveTo(moveTo(state, row), rows < 0 && row > 0 ? row - 1 : row + 1);
}

export function turnPage(state: ReviewState, by: 1 | -1): ReviewState {
  return withScroll(state, (scroll, extent) => {
    const rows = by * extent.height;
    return pointAt(scrollBy(scroll, rows, extent), scroll.cursor + rows, extent);
  });
}

export function selectFile(state: ReviewState, index: number): ReviewState {
  return { ...state, list: pointAt(state.list, index, listExtent(state)) };
}

/** Puts the hunk's heading at the top, and the cursor on its first change. */
export function showHunk(state: ReviewState, hunk: number): ReviewState {
  const rows = state.diff?.rows ?? [];
  const top = rows.findIndex(({ line }) => line?.hunk === hunk);
  if (top < 0) return state;
  const cursor = rows.findIndex(({ kind, line }) => kind === "line" && line?.hunk === hunk && line.sign !== " ");
  return withScroll(state, (_scroll, extent) => pointAt({ top, cursor }, Math.max(top, cursor), extent));
}

export function openSelectedFile(state: ReviewState): ReviewState {
  const file = state.files[state.list.cursor];
  if (!file) return { ...state, diff: undefined };
  const lines = [...linesToShow(file)];
  const { width } = state.size;
  const rows = placeComments({ file, lines, rows: wrapDiff(file, lines, width) }, state.comments, width);
  return showHunk({ ...state, diff: { file, lines, rows, scroll: { cursor: 0, top: 0 } } }, 0);
}

function firstRowOf({ rows }: Pick<OpenDiff, "rows">, line: PatchLine | undefined): number {
  return rows.findIndex((row) => row.line === line && row.kind !== "hunk");
}

/** After the size or the comments have changed. The cursor keeps its line, and that line's comment comes into view. */
export function layOutAgain(state: ReviewState, { rewraps = false } = {}): ReviewState {
  const listed = selectFile(state, state.list.cursor);
  if (!state.diff) return listed;
  const { file, lines, scroll } = state.diff;
  const line = lineAtCursor(state);
  const { width } = state.size;
  const wrapped = rewraps ? wrapDiff(file, lines, width) : state.diff.rows;
  const rows = placeComments({ file, lines, rows: wrapped }, state.comments, width);
  const cursor = firstRowOf({ rows }, line);
  const top = cursor - (firstRowOf(state.diff, line) - scroll.top);
  const lastRow = rows.findLastIndex((row) => row.line === line);
  return moveTo(moveTo({ ...listed, diff: { file, lines, rows, scroll: { cursor, top } } }, lastRow), cursor);
}
