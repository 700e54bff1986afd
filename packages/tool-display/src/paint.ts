import { visibleWidth } from "@earendil-works/pi-tui";

/** Where a span starts and ends in the plain text. */
export type Range = readonly [from: number, to: number];

export interface Emphasis {
  /** Ascending. */
  ranges: readonly Range[];
  open: string;
  close: string;
}

export interface PaintedRow {
  text: string;
  width: number;
}

const CLOSE = "\x1b[22;23;24;39m";
const ASCII = /^[ -~]*$/;
// eslint-disable-next-line no-control-regex -- the highlighter's colours
const SGR = /(\x1b\[[\d;]*m)/g;
let graphemes: Intl.Segmenter | undefined;

/**
 * Wraps a line that has colour codes, and emphasises parts of it. Each code is passed on whole and never read, so
 * no number in a colour can be taken for a reset. With `mostRows` reached, the last row ends in `…`.
 */
export function paint(coloured: string, width: number, mostRows: number, emphasis?: Emphasis): PaintedRow[] {
  const { ranges = [], open = "", close = "" } = emphasis ?? {};
  const plain = coloured.replace(SGR, "");
  const isAscii = ASCII.test(plain);
  if (isAscii && plain.length <= width && ranges.length === 0) {
    return [{ text: plain === coloured ? plain : coloured + CLOSE, width: plain.length }];
  }
  const rows: PaintedRow[] = [];
  const pieces = coloured.split(SGR);
  let [text, used, offset, codes, edge] = ["", 0, 0, "", 0];
  const edges = ranges.flat();
  const isEmphasised = (): boolean => edge % 2 === 1;
  const finish = (tail = ""): number =>
    rows.push({ text: text + (isEmphasised() ? close : "") + (codes ? CLOSE : "") + tail, width: used + tail.length });

  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 1) {
      codes = codes.length > 200 && piece === "\x1b[39m" ? piece : codes + piece;
      text += piece;
      continue;
    }
    const units = isAscii || ASCII.test(piece) ? undefined : (graphemes ??= new Intl.Segmenter()).segment(piece);
    for (let at = 0; at < piece.length;) {
      for (; (edges[edge] ?? Infinity) <= offset; edge++) text += isEmphasised() ? close : open;
      const isLastRow = rows.length === mostRows - 1;
      const room = width - used;
      const length = units
        ? (units.containing(at)?.segment.length ?? 1)
        : Math.max(1, Math.min(piece.length - at, (edges[edge] ?? Infinity) - offset, room - Number(isLastRow)));
      const chunk = piece.slice(at, at + length);
      const columns = units ? visibleWidth(chunk) : length;
      if (isLastRow && columns > room - Number(offset + length < plain.length))
        return (finish(room > 0 ? "…" : ""), rows);
      if (columns > room && used > 0) {
        finish();
        [text, used] = [codes + (isEmphasised() ? open : ""), 0];
        continue;
      }
      // A character wider than the whole row.
      text += columns > room ? "?" : chunk;
      used += Math.min(columns, room);
      at += length;
      offset += length;
    }
  }
  finish();
  return rows;
}
