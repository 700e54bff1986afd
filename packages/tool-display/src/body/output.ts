import { countLines } from "@pi-consort/session-model/text";
import { isShellTool } from "@pi-consort/session-model/arguments";
import { highlight } from "../highlight.ts";
import { codeLine, firstLines, lastLines, outputLine } from "../lines.ts";
import { type BodyInput, drawLeftOut, drawLine, drawMessage, EXPANDED, languageOf } from "./text-rows.ts";
import type { Ink, Palette } from "../palette.ts";

const MOST_ROWS_A_LINE = 3;
/** Past this, a stack trace's start is not looked for. */
const LONGEST_TRACE = 1100;

/** Each format's line that starts a hunk, and the marks of the lines in one. */
const FORMATS = [
  { header: /^@@+ -\d+[ ,].*@@/, added: "+", removed: "-", others: /^([ \\]|$)/ },
  { header: /^\d+(,\d+)?[acd]\d+(,\d+)?$/, added: ">", removed: "<", others: /^(---$|\\)/ },
];

/** The colour of each line of output that belongs to a diff, by the line's index. A list with dashes has none. */
function findDiffInks(output: string, palette: Palette): (Ink | undefined)[] {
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

/** The first lines of some output as they are, or of a command's the last. */
export function drawOutput(text: string, mostLines: number, input: BodyInput): string[] {
  const { item, open, palette, width } = input;
  const isError = item.result?.isError === true;
  const isFile = item.name === "read" && !isError;
  const fromEnd = isShellTool(item.name);
  const lines = (fromEnd ? lastLines : firstLines)(text, mostLines).map((line) =>
    (isFile ? codeLine : outputLine)(line, open ? EXPANDED.characters : width * 2),
  );
  const hidden = lines.length < mostLines ? 0 : countLines(text) - lines.length;
  const language = isFile ? languageOf(item) : undefined;
  const diffInks = fromEnd ? findDiffInks(text, palette) : [];
  const rows = highlight(lines, language, palette).flatMap((line, index) => {
    const ink = diffInks[hidden + index] ?? palette.ink.output;
    return isError
      ? drawMessage(line, input, Infinity, ink)
      : drawLine(line, input, open ? Infinity : 1, language ? undefined : ink);
  });
  return fromEnd
    ? [...drawLeftOut(input, hidden, "earlier"), ...rows]
    : [...rows, ...drawLeftOut(input, hidden, "more")];
}

/** A frame as JavaScript, Java, C#, Ruby, Rust or Go prints it. Python prints its error last, where it shows anyway. */
const FRAME = /^\s+(at \S|from \S+:\d|\d+: \S|\S+\.go:\d+|\.\.\. \d+ (more|lines))/;
const ERROR = /^\s*(\[?[\w.$]*(Error|Exception)\b|Caused by: |Uncaught |panic: |thread '.*' .*panicked|fatal error: )/;
/** How many lines may follow a trace that still ends the output, and how far above its frames its error may be. */
const NEAR = 30;

/** The index of the line that names the error, if the output ends in a stack trace. */
function findErrorLine(lines: readonly string[]): number | undefined {
  let first = lines.findLastIndex((line) => FRAME.test(line));
  if (first < 0 || first < lines.length - NEAR) return undefined;
  // Go and Rust give a frame two lines.
  const isInTrace = (index: number): boolean =>
    FRAME.test(lines[index] ?? "") || (FRAME.test(lines[index - 1] ?? "") && !ERROR.test(lines[index] ?? ""));
  while (first > 0 && isInTrace(first - 1)) first--;
  const from = Math.max(0, first - NEAR);
  const named = lines.slice(from, first).findLastIndex((line) => ERROR.test(line));
  const index = named < 0 ? first - 1 : from + named;
  return lines[index]?.trim() ? index : undefined;
}

/** The last lines that say anything, whole as far as the rows allow, and above them a stack trace's error. */
export function drawTail(text: string, mostRows: number, input: BodyInput): string[] {
  const { item, palette, width } = input;
  const mayBeTrace = item.outcome !== undefined && /\n\s{1,20}(at |from |\d+: |\S+\.go:)/.test(text.slice(-4000));
  const longest = width * (MOST_ROWS_A_LINE + 1);
  const lines = lastLines(text, mayBeTrace ? LONGEST_TRACE : mostRows * 4).map((line) =>
    outputLine(line, Math.max(longest, 400)),
  );
  const skipped = countLines(text) - lines.length;
  const diffInks = isShellTool(item.name) ? findDiffInks(text, palette) : [];
  const draw = (index: number): string[] =>
    drawMessage(lines[index] ?? "", input, MOST_ROWS_A_LINE, diffInks[skipped + index] ?? palette.ink.output);

  const shown = [...lines.keys()].filter((index) => lines[index]?.trim()).slice(-mostRows);
  const drawn = shown.map(draw);
  const dropFirst = (): unknown => (shown.shift(), drawn.shift());
  while (drawn.length > 1 && drawn.flat().length > Math.max(mostRows, Math.ceil((mostRows * 100) / width))) dropFirst();

  const error = mayBeTrace ? findErrorLine(lines) : undefined;
  if (error === undefined || error >= (shown[0] ?? 0))
    return [...drawLeftOut(input, skipped + (shown[0] ?? 0), "earlier"), ...drawn.flat()];
  while (drawn.length > Math.max(1, mostRows - 2)) dropFirst();
  return [
    ...drawLeftOut(input, skipped + error, "earlier"),
    ...draw(error),
    ...drawLeftOut(input, (shown[0] ?? 0) - error - 1, "more"),
    ...drawn.flat(),
  ];
}
