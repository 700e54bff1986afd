// What stands under a call's row.
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { countLines, shortLine } from "@pi-consort/session-model/text";
import { describeCut, readBriefOutput, readOutput } from "@pi-consort/session-model/output";
import { isRecord } from "@pi-consort/session-model/record";
import { isShellTool } from "@pi-consort/session-model/arguments";
import type { ChangedFile, FileChange } from "@pi-consort/contracts";
import { isWholeFile, readLastLines } from "@pi-consort/session-model/changes/patch";
import {
  describeFileParts,
  describeMoreFiles,
  listSections,
  type Section,
} from "@pi-consort/session-model/changes/changed-files";
import { mayHaveEffects } from "../folding.ts";
import { clip, clipStart, codeLine, firstLines, widthOf } from "../lines.ts";
import { type BodyInput, drawLeftOut, drawLine, EXPANDED, languageOf } from "./text-rows.ts";
import { drawOutput, drawTail } from "./output.ts";
import { drawDiff } from "../diff/draw.ts";
import { revealSpaces, selectBlocks } from "../diff/select.ts";

/** The last lines of a call that is not done, and of a command that did more than read. */
const TAIL_LINES = { unfinished: 5, done: 3 };

/** The arguments that the row itself had no room for. */
function drawArguments(input: BodyInput): string[] {
  const { name, args } = input.item;
  if (!isRecord(args) || input.streaming) return [];
  const script = isShellTool(name) ? args.command : name === "codemode" ? args.code : undefined;
  const fitsOneLine =
    typeof script === "string"
      ? !script.trim().includes("\n")
      : Object.values(args).every((value) => typeof value !== "string" || !value.includes("\n"));
  if (input.subjectIsWhole && fitsOneLine) return [];
  const entries = Object.entries(args).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  const text = typeof script === "string" ? script : entries.join("\n");
  const lines = firstLines(text, EXPANDED.lines).map((line) => codeLine(line, EXPANDED.characters));
  return [
    ...lines.flatMap((line) => drawLine(line, input, Infinity, input.palette.ink.subject)),
    ...drawLeftOut(input, countLines(text) - lines.length, "more"),
  ];
}

const STREAMING_LINES = 20;
/** From this many rows on, a collapsed diff has room for unchanged lines. */
const CONTEXT_FROM = 12;

function drawChange(change: FileChange, input: BodyInput): string[] {
  const { item, look, open, streaming, palette, width } = input;
  const collapsedLines = isWholeFile(change) ? Math.ceil(look.diffLines / 2) : look.diffLines;
  const maxLines = !open ? collapsedLines : streaming ? STREAMING_LINES : EXPANDED.lines;
  const showsEnd = streaming && isWholeFile(change);
  const blocks = showsEnd
    ? readLastLines(change, maxLines).map((line) => [line])
    : selectBlocks(change, maxLines, open || look.diffLines >= CONTEXT_FROM);
  const rows = drawDiff(blocks.map(revealSpaces), {
    width,
    palette,
    wraps: open ? Math.ceil(EXPANDED.characters / width) : Math.max(2, Math.ceil(100 / width)),
    layout: look.diffLayout,
    // Colours wait for the end of the stream, which would pay for them on every frame.
    language: streaming ? undefined : languageOf(item),
    numbered: !change.unnumbered,
  });
  const hidden = change.added + change.removed - blocks.flat().filter(({ sign }) => sign !== " ").length;
  return showsEnd
    ? [...drawLeftOut(input, hidden, "earlier"), ...rows]
    : [...rows, ...drawLeftOut(input, hidden, "more")];
}

const COLLAPSED_LINES = 4;
/** With fewer columns than this left for the name, the counts give way. */
const LEAST_NAME_WIDTH = 12;
const INKS = { added: "good", modified: "busy", deleted: "bad", renamed: "busy" } as const;

function drawFile(file: ChangedFile, { palette: { ink }, width }: BodyInput): string {
  const { letter, name, detail } = describeFileParts(file);
  const mark = ink[INKS[file.status]](letter);
  if (width < 3) return mark;
  const ending = detail && width - 3 - widthOf(detail) >= LEAST_NAME_WIDTH ? ` ${detail}` : "";
  // The end of a path says the most.
  return `${mark} ${ink.output(clipStart(name, width - 2 - widthOf(ending)))}${ink.quiet(ending)}`;
}

/** The heading, `M src/a.ts +3 −1` for each of the first files, and then how many more there are. */
function drawSection({ heading, files, total }: Section, input: BodyInput): string[] {
  const { open, expandKey, palette, width } = input;
  const collapsedFiles = total > COLLAPSED_LINES ? COLLAPSED_LINES - 1 : total;
  const rows = files.slice(0, open ? EXPANDED.lines : collapsedFiles).map((file) => drawFile(file, input));
  const top = heading === undefined ? [] : [palette.ink.quiet(clip(heading, width))];
  if (rows.length === total) return [...top, ...rows];
  const key = !open && files.length > rows.length ? expandKey() : "";
  return [
    ...top,
    ...rows,
    palette.ink.quiet(clip(describeMoreFiles(total - rows.length) + (key && ` (${key})`), width)),
  ];
}

function drawResult(input: BodyInput): string[] {
  const { item, look, open } = input;
  if (open) return [...drawArguments(input), ...drawOutput(readOutput(item), EXPANDED.lines, input)];
  if (item.status !== "done")
    return drawTail(readBriefOutput(item), Math.max(TAIL_LINES.unfinished, look.outputLines), input);
  if (mayHaveEffects(item)) return drawTail(readBriefOutput(item), look.outputLines || TAIL_LINES.done, input);
  return look.outputLines === 0 ? [] : drawOutput(readOutput(item), look.outputLines, input);
}

function drawCutNote({ item, palette, width }: BodyInput): string[] {
  const rows = item.cut ? wrapTextWithAnsi(shortLine(describeCut(item.cut), 1000), width) : [];
  return rows.map((row) => palette.ink.busy(clip(row, width)));
}

export function drawBody(input: BodyInput): string[] {
  const { change, changedFiles } = input.item;
  const rows = change ? drawChange(change, input) : [...drawResult(input), ...drawCutNote(input)];
  return changedFiles
    ? [...rows, ...listSections(changedFiles).flatMap((section) => drawSection(section, input))]
    : rows;
}
