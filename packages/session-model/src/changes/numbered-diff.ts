// The diff that Pi's edit tool makes for display: a sign, a line number, a space and the line.
// Older sessions and other authors' tools have only this form.
import type { FileChange } from "../items.ts";
import { hunkHeader, linesToShow, type PatchLine } from "./patch.ts";

const PREFIX = /^([ +-]) *(\d+) /;

export function numberedDiffToPatch(diff: string): string {
  const rows: string[] = [];
  let hunk: { row: number; oldStart: number; newStart: number; oldLines: number; newLines: number } | undefined;
  /** How far the new file's numbers are ahead of the old one's. */
  let shift = 0;
  function closeHunk(): void {
    if (hunk) rows[hunk.row] = hunkHeader(hunk.oldStart, hunk.oldLines, hunk.newStart, hunk.newLines);
    hunk = undefined;
  }

  for (const line of diff.split("\n")) {
    const [prefix, sign, digits] = PREFIX.exec(line) ?? [];
    if (!prefix || !sign) {
      closeHunk();
      continue;
    }
    const oldNumber = Number(digits) - (sign === "+" ? shift : 0);
    // A diff that was cut skips lines with no gap to say so.
    if (hunk && oldNumber !== hunk.oldStart + hunk.oldLines) closeHunk();
    hunk ??= { row: rows.push("") - 1, oldStart: oldNumber, newStart: oldNumber + shift, oldLines: 0, newLines: 0 };
    rows.push(sign + line.slice(prefix.length));
    if (sign !== "+") hunk.oldLines++;
    if (sign !== "-") hunk.newLines++;
    shift += sign === "+" ? 1 : sign === "-" ? -1 : 0;
  }
  closeHunk();
  return rows.join("\n");
}

const numberOf = ({ sign, number, oldNumber }: PatchLine): number => (sign === "+" ? number : oldNumber);

export function toNumberedDiff(change: FileChange): string {
  const lines = [...linesToShow(change)];
  const digits = String(lines.reduce((most, line) => Math.max(most, line ? numberOf(line) : 0), 0)).length;
  const numbered = (number: number | string): string =>
    change.hasLineNumbers ? `${String(number).padStart(digits)} ` : " ";
  return lines
    .map((line) => (line ? line.sign + numbered(numberOf(line)) + line.text : ` ${numbered("")}...`))
    .join("\n");
}
