import { diffArrays } from "diff";

/** In the format of Pi's edit tool: a sign, a line number, a space and the line. */
export interface Diff {
  diff: string;
  added: number;
  removed: number;
}

const CONTEXT = 3;
/** Past this many changed lines, the search for common ones costs more than it tells. */
const MOST_EDITS = 500;
const MOST_CHARACTERS = 200_000;

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

function changesBetween(before: string[], after: string[]): { value: string[]; added?: boolean; removed?: boolean }[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [gone, come] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const middle = diffArrays(gone, come, { maxEditLength: MOST_EDITS }) ?? [
    { value: gone, removed: true },
    { value: come, added: true },
  ];
  return [{ value: before.slice(0, head) }, ...middle, { value: before.slice(before.length - tail) }].filter(
    ({ value }) => value.length > 0,
  );
}

/** The counts are of the whole change, even where the text of a huge one is cut. */
export function compare(before: string, after: string): Diff {
  const changes = changesBetween(linesOf(before), linesOf(after));
  const rows: string[] = [];
  let [oldLine, newLine, added, removed, size] = [1, 1, 0, 0, 0];
  for (const [index, change] of changes.entries()) {
    const { value } = change;
    const sign = change.added ? "+" : change.removed ? "-" : " ";
    const isShown = (at: number): boolean =>
      sign !== " " || (index > 0 && at < CONTEXT) || (index < changes.length - 1 && at >= value.length - CONTEXT);
    // Half for each side, so that a long removal leaves room for what replaced it.
    const limit = size + (MOST_CHARACTERS - size) / (change.removed ? 2 : 1);
    for (const [at, line] of value.entries()) {
      if (size >= limit) break;
      if (isShown(at))
        size += rows[rows.push(`${sign}${(change.added ? newLine : oldLine) + at} ${line}`) - 1]?.length ?? 0;
      else if (at === 0 || isShown(at - 1)) rows.push("  ...");
    }
    if (!change.added) oldLine += value.length;
    if (!change.removed) newLine += value.length;
    if (change.added) added += value.length;
    if (change.removed) removed += value.length;
  }
  return { diff: rows.join("\n"), added, removed };
}

/** As `compare`, and shows a final line feed that came or went. */
export function compareFiles(before: string, after: string): Diff {
  const differs = before !== "" && after !== "" && before.endsWith("\n") !== after.endsWith("\n");
  const marked = (text: string): string => (differs && !text.endsWith("\n") ? `${text} (no final line feed)` : text);
  return compare(marked(before), marked(after));
}
