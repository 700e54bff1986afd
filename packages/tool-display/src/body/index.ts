// What stands under a call's row.
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { shortLine } from "@pi-consort/session-model/text";
import { readBriefOutput, describeCut, readOutput } from "@pi-consort/session-model/output";
import { mayHaveEffects } from "../folding.ts";
import { clip } from "../lines.ts";
import { drawArguments } from "./arguments.ts";
import { drawChange } from "./change.ts";
import { drawChangedFiles } from "./changed-files.ts";
import { type BodyInput, EXPANDED } from "./input.ts";
import { drawOutput, drawTail } from "./output.ts";

/** The last lines of a call that is not done, and of a command that did more than read. */
const TAIL_LINES = { unfinished: 5, done: 3 };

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
  return changedFiles ? [...rows, ...drawChangedFiles(changedFiles, input)] : rows;
}
