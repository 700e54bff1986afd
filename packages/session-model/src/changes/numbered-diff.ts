// The diff that Pi's edit tool makes for display: a sign, a line number, a space and the line.
// Older sessions and other authors' tools have only this form.
import { type PatchLine, writePatch } from "./patch.ts";

const PREFIX = /^([ +-]) *(\d+) /;

export function numberedDiffToPatch(diff: string): string {
  const lines: Omit<PatchLine, "number">[] = [];
  /** How far the new file's numbers are ahead of the old one's. */
  let shift = 0;
  let hunk = 0;
  let nextOldNumber = 0;
  for (const row of diff.split("\n")) {
    const [prefix, sign, digits] = PREFIX.exec(row) ?? [];
    if (!prefix || (sign !== "+" && sign !== "-" && sign !== " ")) continue;
    const oldNumber = Number(digits) - (sign === "+" ? shift : 0);
    if (oldNumber !== nextOldNumber) hunk++;
    const text = row.slice(prefix.length);
    lines.push({ sign, oldNumber, newNumber: oldNumber + shift, hunk, text, lacksLineFeed: false });
    nextOldNumber = oldNumber + Number(sign !== "+");
    shift += sign === "+" ? 1 : sign === "-" ? -1 : 0;
  }
  return writePatch(lines);
}
