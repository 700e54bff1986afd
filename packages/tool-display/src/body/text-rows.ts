import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { count } from "@pi-consort/session-model/text";
import { getLanguageFromPath } from "@earendil-works/pi-coding-agent";
import type { CallItem } from "@pi-consort/session-model/items";
import { clip, widthOf } from "../lines.ts";
import { paint } from "../paint.ts";
import type { Ink, Palette } from "../palette.ts";
import type { Look } from "../presets.ts";

/** An expanded call shows this many lines, and this many characters of each. */
export const EXPANDED = { lines: 1000, characters: 4000 };

export interface BodyInput {
  item: CallItem;
  look: Look;
  open: boolean;
  /** The name of the key that expands calls. */
  expandKey: () => string;
  streaming: boolean;
  /** Whether the row shows all of its subject. */
  subjectIsWhole: boolean;
  palette: Palette;
  width: number;
}

export const languageOf = ({ path }: CallItem): string | undefined => (path ? getLanguageFromPath(path) : undefined);

const roomOf = ({ width }: BodyInput): number => (width > 4 ? width - 2 : width);

/** `… 12 more lines (ctrl+o)`, or nothing if none is left out. */
export function drawLeftOut({ open, expandKey, palette, width }: BodyInput, lines: number, which: string): string[] {
  if (lines <= 0) return [];
  const key = open ? "" : expandKey();
  const note = `… ${count(lines, `${which} line`)}${open ? " not shown" : key && ` (${key})`}`;
  return [palette.ink.quiet(clip(note, width))];
}

/** A line behind a bar, broken wherever the row ends. */
export function drawLine(line: string, input: BodyInput, mostRows: number, ink?: Ink): string[] {
  const room = roomOf(input);
  const bar = room < input.width ? input.palette.ink.quiet("│ ") : "";
  return paint(line, room, mostRows).map(({ text }) => bar + (ink ? ink(text) : text));
}

/** A line behind a bar, broken between words. */
export function drawMessage(line: string, input: BodyInput, mostRows: number, ink: Ink): string[] {
  const room = roomOf(input);
  if (line.length <= room && widthOf(line) <= room) return drawLine(line, input, 1, ink);
  // A character takes at most a few code units, so the rest of a long line would be wrapped for nothing.
  const rows = wrapTextWithAnsi(line.slice(0, mostRows * room * (widthOf(line) === line.length ? 1 : 8) + room), room);
  return rows
    .slice(0, mostRows)
    .flatMap((row, index) =>
      drawLine(index === mostRows - 1 && rows.length > mostRows ? `${row}…` : row, input, 1, ink),
    );
}
