import { countLines } from "@pi-consort/session-model/text";
import { isShellTool } from "@pi-consort/session-model/arguments";
import { highlight } from "../highlight.ts";
import { codeLine, firstLines, lastLines, outputLine } from "../lines.ts";
import { type BodyInput, EXPANDED, languageOf } from "./input.ts";
import { findDiffInks } from "./printed-diff.ts";
import { findErrorLine } from "./stack-trace.ts";
import { drawLeftOut, drawLine, drawMessage } from "./text-rows.ts";

const MOST_ROWS_A_LINE = 3;
/** Past this, a stack trace's start is not looked for. */
const LONGEST_TRACE = 1100;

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
