import type { FileChange } from "../items.ts";
import { findCommonLines } from "./common-lines.ts";
import { hunkHeader, NO_LINE_FEED } from "./patch.ts";

const CONTEXT = 3;
/** A patch is stored in the session, so it stops about here. */
const MOST_CHARACTERS = 200_000;

/** The old lines from `oldFrom` up to `oldTo` became the new ones from `newFrom` up to `newTo`. */
interface Span {
  oldFrom: number;
  oldTo: number;
  newFrom: number;
  newTo: number;
}

/** Each line keeps its line feed, so that a last line which gains or loses one differs. */
const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function findChangedSpans(keptAs: Int32Array, newLength: number): Span[] {
  const spans: Span[] = [];
  let [oldFrom, newFrom] = [0, 0];
  for (let oldTo = 0; oldTo <= keptAs.length; oldTo++) {
    const newTo = keptAs[oldTo] ?? newLength;
    if (newTo < 0) continue;
    if (oldTo > oldFrom || newTo > newFrom) spans.push({ oldFrom, oldTo, newFrom, newTo });
    [oldFrom, newFrom] = [oldTo + 1, newTo + 1];
  }
  return spans;
}

function writePatch(spans: readonly Span[], before: readonly string[], after: readonly string[]): string {
  let patch = "";
  let hunk = { text: "", oldStart: 0, newStart: 0, oldLines: 0, newLines: 0 };
  const room = (): number => MOST_CHARACTERS - patch.length - hunk.text.length;

  /** False if the room ran out first. */
  function write(sign: string, from: number, to: number, roomToLeave = 0): boolean {
    for (let index = from; index < to; index++) {
      if (room() <= roomToLeave) return false;
      const line = (sign === "+" ? after : before)[index] ?? "";
      hunk.text += line.endsWith("\n") ? sign + line : `${sign}${line}\n${NO_LINE_FEED}\n`;
      if (sign !== "+") hunk.oldLines++;
      if (sign !== "-") hunk.newLines++;
    }
    return true;
  }

  function closeHunk(): void {
    if (hunk.text) patch += `${hunkHeader(hunk.oldStart, hunk.oldLines, hunk.newStart, hunk.newLines)}\n${hunk.text}`;
    hunk = { text: "", oldStart: 0, newStart: 0, oldLines: 0, newLines: 0 };
  }

  for (const [index, { oldFrom, oldTo, newFrom, newTo }] of spans.entries()) {
    if (!hunk.text) {
      const lead = Math.min(CONTEXT, oldFrom);
      [hunk.oldStart, hunk.newStart] = [oldFrom - lead + 1, newFrom - lead + 1];
      write(" ", oldFrom - lead, oldFrom);
    }
    // A long removal leaves half of the room for what replaced it.
    const hasAllRemoved = write("-", oldFrom, oldTo, newTo > newFrom ? room() / 2 : 0);
    if (!write("+", newFrom, newTo) || !hasAllRemoved) break;
    const nextChange = spans[index + 1]?.oldFrom ?? Infinity;
    const joinsNext = nextChange - oldTo <= 2 * CONTEXT;
    if (!write(" ", oldTo, joinsNext ? nextChange : Math.min(oldTo + CONTEXT, before.length))) break;
    if (!joinsNext) closeHunk();
  }
  closeHunk();
  return patch;
}

export function compareTexts(oldText: string, newText: string): FileChange {
  const [before, after] = [splitLines(oldText), splitLines(newText)];
  const { keptAs, rough } = findCommonLines(before, after);
  const spans = findChangedSpans(keptAs, after.length);
  return {
    kind: "modify",
    patch: writePatch(spans, before, after),
    added: spans.reduce((sum, { newFrom, newTo }) => sum + newTo - newFrom, 0),
    removed: spans.reduce((sum, { oldFrom, oldTo }) => sum + oldTo - oldFrom, 0),
    hasLineNumbers: true,
    ...(rough && { rough }),
  };
}
