// What takes which rows of the screen.
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { ChangesTurn, FileChange, LineComment } from "@pi-consort/contracts";
import { describeTurnNotes } from "@pi-consort/session-model/changes/of-turn";
import {
  countHunks,
  describeMissingLines,
  numberWidthOf,
  type PatchLine,
} from "@pi-consort/session-model/changes/patch";
import { isCommentOn } from "../review/comments.ts";
import { drawable, lineText } from "../review/wording.ts";

export interface Size {
  width: number;
  height: number;
}

export interface DiffRow {
  kind: "hunk" | "line" | "wrapped" | "comment" | "note";
  /** The line that the row belongs to. For a hunk's heading, that is its first. */
  line: PatchLine | undefined;
  text: string;
}

/** The turn, and the totals or the file. */
const HEADING_ROWS = 2;
const STATUS_ROWS = 1;
/** Besides the line's number: the cursor and a space, and the sign between two spaces. */
const GUTTER_COLUMNS = 5;
export const COMMENT_BAR = "┃ ";

export function splitHeight({ height }: Size): { hasRule: boolean; body: number; hints: number } {
  const isRoomy = height >= 14;
  const hints = isRoomy ? 2 : 1;
  return { hasRule: isRoomy, hints, body: Math.max(1, height - HEADING_ROWS - Number(isRoomy) - STATUS_ROWS - hints) };
}

interface ListContent {
  size: Size;
  turns: readonly ChangesTurn[];
  turn: string | undefined;
  files: readonly FileChange[];
}

/** What git did and what was not recorded. It stands above the files, and leaves them half of the room. */
export function wrapNotes({ size, turns, turn, files }: ListContent): string[] {
  const rows = describeTurnNotes(turns, turn).flatMap((note) =>
    wrapTextWithAnsi(drawable(note), Math.max(2, size.width)),
  );
  return files.length === 0 ? rows : rows.slice(0, Math.floor(splitHeight(size).body / 2));
}

/** How many files are in view at once, with room for the heading of each group among them. */
export function countFilesInView(content: ListContent): number {
  const room = splitHeight(content.size).body - wrapNotes(content).length;
  const headings = new Set(content.files.flatMap(({ during }) => during ?? [])).size;
  return Math.max(1, Math.floor(room / 2), room - headings);
}

/** Plain ASCII is cut at the edge, which keeps its spaces and is quick even for a minified file. */
function wrapCode(text: string, width: number): string[] {
  if (/[^ -~]/.test(text)) return wrapTextWithAnsi(text, width);
  const length = Math.max(1, Math.ceil(text.length / width));
  return Array.from({ length }, (_, row) => text.slice(row * width, (row + 1) * width));
}

function roomForText(lines: readonly PatchLine[], width: number): number {
  return Math.max(2, width - GUTTER_COLUMNS - numberWidthOf(lines));
}

export function wrapDiff(file: FileChange, lines: readonly PatchLine[], width: number): DiffRow[] {
  const room = roomForText(lines, width);
  const rows: DiffRow[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.hunk !== lines[index - 1]?.hunk)
      rows.push({ kind: "hunk", line, text: `Hunk ${line.hunk + 1} of ${countHunks(lines)}` });
    for (const [part, text] of wrapCode(lineText(line), room).entries())
      rows.push({ kind: part === 0 ? "line" : "wrapped", line, text });
  }
  const note = describeMissingLines(file);
  const noteRows = note === undefined ? [] : wrapTextWithAnsi(drawable(note), Math.max(2, width - 2));
  return rows.concat(noteRows.map((text): DiffRow => ({ kind: "note", line: undefined, text })));
}

/** Puts each comment under its line. It is a step of its own, so that a new comment does not wrap a long diff again. */
export function placeComments(
  { file, lines, rows }: { file: FileChange; lines: readonly PatchLine[]; rows: readonly DiffRow[] },
  comments: readonly LineComment[],
  width: number,
): DiffRow[] {
  const room = Math.max(2, roomForText(lines, width) - COMMENT_BAR.length);
  const bare = rows.filter(({ kind }) => kind !== "comment");
  return bare.flatMap((row, index) => {
    const { line } = row;
    if (!line || line === bare[index + 1]?.line) return row;
    const comment = comments.find((one) => isCommentOn(one, file.path, line))?.comment;
    if (comment === undefined) return row;
    return [
      row,
      ...wrapTextWithAnsi(drawable(comment), room).map((text): DiffRow => ({ kind: "comment", line, text })),
    ];
  });
}
