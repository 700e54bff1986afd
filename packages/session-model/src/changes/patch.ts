// Reads the hunks of a unified diff, lazily, so that showing the start of a long one costs little.
import type { FileChange } from "../items.ts";

export interface PatchLine {
  sign: "+" | "-" | " ";
  /** In the old file for `-`, and otherwise in the new. */
  number: number;
  oldNumber: number;
  text: string;
  /** It is the last line of its file, and no line feed follows it. */
  lacksLineFeed: boolean;
}

export const NO_LINE_FEED = "\\ No newline at end of file";

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** `oldStart` and `newStart` are the numbers that the first line would have, even on a side that has none. */
export function hunkHeader(oldStart: number, oldLines: number, newStart: number, newLines: number): string {
  const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`;
}

/** Each line in turn, with undefined at the start of every hunk. A file's headers are passed over. */
export function* readPatch(patch: string): Generator<PatchLine | undefined> {
  let [oldNumber, newNumber, isInHunk] = [0, 0, false];
  for (let start = 0, end; start < patch.length; start = end) {
    end = patch.indexOf("\n", start) + 1 || patch.length + 1;
    const sign = patch[start];
    if (sign === "@") {
      const header = HUNK_HEADER.exec(patch.slice(start, start + 64));
      if (!header) continue;
      // A side with no lines gives the number of the line before.
      oldNumber = Number(header[1]) + Number(header[2] === "0");
      newNumber = Number(header[3]) + Number(header[4] === "0");
      isInHunk = true;
      yield undefined;
    } else if (isInHunk && (sign === "+" || sign === "-" || sign === " ")) {
      const number = sign === "-" ? oldNumber : newNumber;
      yield { sign, number, oldNumber, text: patch.slice(start + 1, end - 1), lacksLineFeed: patch[end] === "\\" };
      if (sign !== "+") oldNumber++;
      if (sign !== "-") newNumber++;
    }
  }
}

/** The last lines of a whole file's patch, without reading those before them. */
export function readLastLines({ patch, added }: FileChange, mostLines: number): PatchLine[] {
  const lines: PatchLine[] = [];
  for (let at = patch.length; lines.length < mostLines && (at = patch.lastIndexOf("\n+", at - 1)) > 0;) {
    const end = patch.indexOf("\n", at + 1);
    const [number, text] = [added - lines.length, patch.slice(at + 2, end)];
    lines.push({ sign: "+", number, oldNumber: 1, text, lacksLineFeed: patch[end + 1] === "\\" });
  }
  return lines.reverse();
}

/** Every finished edit is counted, also in a long session, so this reads no more than each line's sign. */
export function countChanges(patch: string): Pick<FileChange, "added" | "removed"> {
  const counts = { added: 0, removed: 0 };
  for (let at = patch.search(/^@@ /m); at >= 0; at = patch.indexOf("\n", at) + 1 || -1) {
    if (patch[at] === "+") counts.added++;
    else if (patch[at] === "-") counts.removed++;
  }
  return counts;
}

/** The lines as a reader needs them: undefined only between hunks, and a note where a final line feed came or went. */
export function* linesToShow({ kind, patch }: FileChange): Generator<PatchLine | undefined> {
  let isFirst = true;
  for (const line of readPatch(patch)) {
    if (line?.lacksLineFeed && line.sign !== " " && kind === "modify") {
      const isOnOneSide = patch.indexOf("\n\\") === patch.lastIndexOf("\n\\");
      if (isOnOneSide) line.text += " (no final line feed)";
    }
    if (line || !isFirst) yield line;
    isFirst = false;
  }
}

/** Each hunk as the text before and the text after. */
export function splitHunks(patch: string): { before: string; after: string }[] {
  const hunks: { before: string; after: string }[] = [];
  for (const line of readPatch(patch)) {
    const hunk = hunks.at(-1);
    if (!line || !hunk) {
      hunks.push({ before: "", after: "" });
      continue;
    }
    const text = line.lacksLineFeed ? line.text : `${line.text}\n`;
    if (line.sign !== "+") hunk.before += text;
    if (line.sign !== "-") hunk.after += text;
  }
  return hunks;
}
