import { outputLine } from "../lines.ts";
import type { Ink, Palette } from "../palette.ts";

/** Each format's line that starts a hunk, and the marks of the lines in one. */
const FORMATS = [
  { header: /^@@+ -\d+[ ,].*@@/, added: "+", removed: "-", others: /^([ \\]|$)/ },
  { header: /^\d+(,\d+)?[acd]\d+(,\d+)?$/, added: ">", removed: "<", others: /^(---$|\\)/ },
];

/** The colour of each line of output that belongs to a diff, by the line's index. A list with dashes has none. */
export function findDiffInks(output: string, palette: Palette): (Ink | undefined)[] {
  if (!output.includes("@@ -") && !output.includes("\n< ") && !output.includes("\n> ")) return [];
  let format: (typeof FORMATS)[number] | undefined;
  return output.split("\n").map((raw) => {
    const line = outputLine(raw, 200);
    const begun = FORMATS.find(({ header }) => header.test(line));
    format = begun ?? format;
    if (begun) return palette.ink.subject;
    if (format && line.startsWith(format.added)) return palette.added.ink;
    if (format && line.startsWith(format.removed) && line !== "---") return palette.removed.ink;
    if (!format?.others.test(line)) format = undefined;
    return undefined;
  });
}
