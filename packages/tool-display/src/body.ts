// What stands under a call's row.
import { getLanguageFromPath } from "@earendil-works/pi-coding-agent";
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { isRecord } from "@pi-consort/kit/record";
import { count, countLines } from "@pi-consort/kit/text";
import { type Outcome, resultText } from "@pi-consort/pocket-toolcall";
import type { Change } from "./change.ts";
import { drawDiff } from "./diff/draw.ts";
import { revealSpaces } from "./diff/spaces.ts";
import { highlight } from "./highlight.ts";
import { clip, codeLine, firstLines, lastLines, outputLine } from "./lines.ts";
import { paint } from "./paint.ts";
import type { Ink, Palette } from "./palette.ts";
import type { Look } from "./presets.ts";
import type { CallState } from "./state.ts";

/** An expanded call shows this many lines, and this many characters of each. */
const EXPANDED = { lines: 1000, characters: 4000 };
const TAIL_LINES = 5;
const TAIL_WRAPS = 3;
/** Pi follows the faults with all of the arguments, which would push them out of sight. */
const INVALID_ARGUMENTS = /^Validation failed for tool .*\n([^]*?)\n\nReceived arguments:/;
const STREAMING_LINES = 20;
/** From this many rows on, a collapsed diff has room for unchanged lines. */
const CONTEXT_FROM = 12;

export interface BodyInput {
  call: CallState;
  outcome: Outcome | undefined;
  change: Change | undefined;
  look: Look;
  open: boolean;
  streaming: boolean;
  /** Whether the row had room for all of its subject. */
  subjectFits: boolean;
  palette: Palette;
  width: number;
}

const isCommand = ({ name }: CallState): boolean => name === "bash" || name === "powershell";

function languageOf({ context }: CallState): string | undefined {
  const args: unknown = context.args;
  return isRecord(args) && typeof args.path === "string" ? getLanguageFromPath(args.path) : undefined;
}

function leftOut(input: BodyInput, lines: number, which: string): string[] {
  const { call, open, palette, width } = input;
  if (lines <= 0) return [];
  const key = open || call.isExport ? "" : call.context.keyText("app.tools.expand");
  return [
    palette.ink.quiet(clip(`… ${count(lines, `${which} line`)}${open ? " not shown" : key && ` (${key})`}`, width)),
  ];
}

const roomOf = ({ width }: BodyInput): number => (width > 4 ? width - 2 : width);

function textRows(lines: readonly string[], input: BodyInput, wraps: number, ink?: Ink): string[][] {
  const room = roomOf(input);
  const bar = room < input.width ? input.palette.ink.quiet("│ ") : "";
  return lines.map((line) => paint(line, room, wraps).map(({ text }) => bar + (ink ? ink(text) : text)));
}

/** A message breaks between words, unless it would then need more rows than it may have. */
function messageRows(line: string, input: BodyInput): string[] {
  const rows = wrapTextWithAnsi(line, roomOf(input));
  const ink = input.palette.ink.output;
  return (rows.length > TAIL_WRAPS ? textRows([line], input, TAIL_WRAPS, ink) : textRows(rows, input, 1, ink)).flat();
}

function changeRows(change: Change, input: BodyInput): string[] {
  const { call, look, open, streaming, palette, width } = input;
  const collapsedLines = change.removed === undefined ? Math.ceil(look.diffLines / 2) : look.diffLines;
  const blocks = change.blocks(
    !open ? collapsedLines : streaming ? STREAMING_LINES : EXPANDED.lines,
    open || look.diffLines >= CONTEXT_FROM,
  );
  const rows = drawDiff(blocks.map(revealSpaces), {
    width,
    palette,
    wraps: open ? Math.ceil(EXPANDED.characters / width) : Math.max(2, Math.ceil(100 / width)),
    layout: look.diffLayout,
    // Colours wait for the end of the stream, which would pay for them on every frame.
    language: streaming ? undefined : languageOf(call),
    numbered: change.numbered,
  });
  const hidden = change.added + (change.removed ?? 0) - blocks.flat().filter(({ sign }) => sign !== " ").length;
  const showsEnd = streaming && change.removed === undefined;
  return showsEnd ? [...leftOut(input, hidden, "earlier"), ...rows] : [...rows, ...leftOut(input, hidden, "more")];
}

/** The arguments that the row itself had no room for. */
function argumentRows(input: BodyInput): string[] {
  const args: unknown = input.call.context.args;
  if (!isRecord(args) || input.streaming) return [];
  const script = isCommand(input.call) ? args.command : input.call.name === "codemode" ? args.code : undefined;
  const isWhole =
    typeof script === "string"
      ? !script.trim().includes("\n")
      : Object.values(args).every((value) => typeof value !== "string" || !value.includes("\n"));
  if (input.subjectFits && isWhole) return [];
  const entries = Object.entries(args).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  const text = typeof script === "string" ? script : entries.join("\n");
  const lines = firstLines(text, EXPANDED.lines).map((line) => codeLine(line, EXPANDED.characters));
  return [
    ...textRows(lines, input, Infinity, input.palette.ink.subject).flat(),
    ...leftOut(input, countLines(text) - lines.length, "more"),
  ];
}

function outputRows(text: string, mostLines: number, fromEnd: boolean, input: BodyInput): string[] {
  const { call, open, palette, width } = input;
  const isFile = call.name === "read" && !call.result?.isError;
  const lines = (fromEnd ? lastLines : firstLines)(text, mostLines).map((line) =>
    (isFile ? codeLine : outputLine)(line, open ? EXPANDED.characters : width * 2),
  );
  const language = isFile ? languageOf(call) : undefined;
  const rows = textRows(
    highlight(lines, language, palette),
    input,
    open ? Infinity : 1,
    language ? undefined : palette.ink.output,
  ).flat();
  const hidden = lines.length < mostLines ? 0 : countLines(text) - lines.length;
  return fromEnd ? [...leftOut(input, hidden, "earlier"), ...rows] : [...rows, ...leftOut(input, hidden, "more")];
}

/** The last lines that say anything, whole as far as the rows allow. */
function tailRows(text: string, mostRows: number, input: BodyInput): string[] {
  const last = lastLines(text, mostRows * 4);
  const lines = last.map((line) => outputLine(line, 1000)).filter((line) => line.trim() !== "");
  const wrapped = lines.slice(-mostRows).map((line) => messageRows(line, input));
  while (wrapped.length > 1 && wrapped.flat().length > Math.max(mostRows, Math.ceil((mostRows * 100) / input.width)))
    wrapped.shift();
  const isSaid = (line: string): boolean => outputLine(line, 1000).trim() !== "";
  const firstShown = last.flatMap((line, index) => (isSaid(line) ? [index] : [])).at(-wrapped.length) ?? 0;
  const earlier = countLines(text) - last.length + firstShown;
  return [...leftOut(input, earlier, "earlier"), ...wrapped.flat()];
}

export function bodyRows(input: BodyInput): string[] {
  const { call, outcome, change, look, open } = input;
  if (change) return changeRows(change, input);
  const isTrouble = outcome ? outcome.status !== "done" : true;
  if (!open && !isTrouble && look.outputLines === 0) return [];
  // The row already says how the command ended.
  const whole = call.result ? resultText(call.result) : "";
  const status =
    outcome && isTrouble
      ? /\s*(Command (exited with code -?\d+|aborted)|^Operation aborted)$/.exec(whole.slice(-60))?.[0]
      : undefined;
  const text = status ? whole.slice(0, -status.length) : whole;
  if (open) return [...argumentRows(input), ...outputRows(text, EXPANDED.lines, isCommand(call), input)];
  return isTrouble
    ? tailRows(INVALID_ARGUMENTS.exec(text)?.[1] ?? text, Math.max(TAIL_LINES, look.outputLines), input)
    : outputRows(text, look.outputLines, isCommand(call), input);
}
