import { diffArrays } from "diff";
import { highlight } from "../highlight.ts";
import { clip, codeLine } from "../lines.ts";
import { paint, type PaintedRow, type Range } from "../paint.ts";
import type { Palette } from "../palette.ts";
import type { Look } from "../presets.ts";
import type { Block, DiffLine } from "./select.ts";

const SPLIT_FROM = { auto: 136, split: 56, unified: Infinity };

export interface DiffOptions {
  width: number;
  /** How many rows one line may wrap to. */
  wraps: number;
  layout: Look["diffLayout"];
  language: string | undefined;
  numbered: boolean;
  palette: Palette;
}

const TOKEN = /[\p{L}\p{N}\p{M}_]+|\s+|[^]/gu;
const LONGEST_COMPARED = 600;

/** How many characters two texts share at their start, compared a stretch at a time. */
function sharedStart(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let at = 0;
  for (const step of [4096, 1])
    while (at + step <= most && (step === 1 ? a[at] === b[at] : a.slice(at, at + step) === b.slice(at, at + step)))
      at += step;
  return at;
}

/** The words that differ in each line. None where so much differs that emphasis would not help. */
function changedWords(before: string, after: string): [removed: Range[], added: Range[]] {
  const [a, b] = [
    before.slice(0, LONGEST_COMPARED).match(TOKEN) ?? [],
    after.slice(0, LONGEST_COMPARED).match(TOKEN) ?? [],
  ];
  const ranges: [Range[], Range[]] = [[], []];
  const offsets: [number, number] = [0, 0];
  let shared = 0;
  for (const { value, added, removed } of diffArrays(a, b, { maxEditLength: 24 }) ?? []) {
    const text = value.join("");
    if (!added && !removed) shared += text.trim().length;
    for (const side of removed ? ([0] as const) : added ? ([1] as const) : ([0, 1] as const)) {
      if (added || removed) ranges[side].push([offsets[side], offsets[side] + text.length]);
      offsets[side] += text.length;
    }
  }
  return shared * 4 >= Math.min(before.trim().length, after.trim().length, LONGEST_COMPARED) ? ranges : [[], []];
}

/** As much of a line as its rows can hold. If its change lies further on, it starts shortly before that. */
function visibleText({ text, partner }: DiffLine, room: number): string {
  const change = partner && text.length > room ? sharedStart(text, partner.text) : 0;
  if (change < room * 0.7) return codeLine(text, room + 1);
  const start = change - Math.floor(Math.min(room / 3, 60));
  return `…${codeLine(text.slice(start, start + room + 9).replace(/^[\udc00-\udfff]/, ""), room)}`;
}

/** Each line's text with its syntax colours, and its changed words. */
function prepare(
  lines: DiffLine[],
  room: number,
  language: string | undefined,
  palette: Palette,
): Map<DiffLine, { coloured: string; ranges: Range[] }> {
  const plain = new Map(lines.map((line) => [line, visibleText(line, room)]));
  const prepared = new Map<DiffLine, { coloured: string; ranges: Range[] }>();
  // Only the new file has syntax colours. The old lines, in one colour, stand back.
  const kept = lines.filter(({ sign }) => sign !== "-");
  const coloured = highlight(
    kept.map((line) => plain.get(line) ?? ""),
    language,
    palette,
  );
  for (const [line, text] of plain) prepared.set(line, { coloured: palette.removed.ink(text), ranges: [] });
  kept.forEach((line, index) => prepared.set(line, { coloured: coloured[index] ?? "", ranges: [] }));
  for (const line of lines) {
    const [own, other] = [prepared.get(line), line.partner && prepared.get(line.partner)];
    if (line.sign === "-" && line.partner && own && other)
      [own.ranges, other.ranges] = changedWords(plain.get(line) ?? "", plain.get(line.partner) ?? "");
  }
  return prepared;
}

/** A sign marks each changed line and an underline each changed word, so neither depends on colour. */
export function drawDiff(
  blocks: readonly Block[],
  { width, wraps, layout, language, numbered, palette }: DiffOptions,
): string[] {
  const lines = blocks.flat();
  const split = width >= SPLIT_FROM[layout] && lines.some(({ partner }) => partner);
  const cellWidth = split ? Math.floor((width - 1) / 2) : width;
  const highest = lines.reduce((most, { number, oldNumber }) => Math.max(most, number, oldNumber), 0);
  const digits = numbered && cellWidth >= 16 ? String(highest).length + 1 : 0;
  const gutter = Math.min(digits + 2, cellWidth - 1);
  const textWidth = cellWidth - gutter;
  const prepared = prepare(lines, textWidth * wraps, language, palette);
  const { quiet } = palette.ink;

  function cell(line: DiffLine | undefined, number = line?.number): string[] {
    const { coloured = "", ranges = [] } = (line && prepared.get(line)) ?? {};
    const side = line?.sign === "+" ? palette.added : line?.sign === "-" ? palette.removed : undefined;
    const emphasis = side && { ranges, open: `${side.word}\x1b[4m`, close: `\x1b[24m${side.line}` };
    const mark = `${digits > 0 ? `${number} `.padStart(digits) : ""}${line?.sign ?? ""} `.slice(0, gutter);
    const filled = ({ text, width: used }: PaintedRow, index: number): string => {
      const lead = index === 0 ? (side?.ink ?? quiet)(mark) : " ".repeat(gutter);
      const padding = side || split ? " ".repeat(textWidth - used) : "";
      return side ? `${side.line}${lead}${text}${padding}\x1b[49m` : lead + text + padding;
    };
    return line ? paint(coloured, textWidth, wraps, emphasis).map(filled) : [];
  }

  function pair(left: string[], right: string[]): string[] {
    return Array.from(
      { length: Math.max(left.length, right.length) },
      (_, row) => `${left[row] ?? " ".repeat(cellWidth)}${quiet("│")}${right[row] ?? ""}`,
    );
  }

  return blocks.flatMap((block) => {
    if (block.length === 0) return [quiet(clip(`${" ".repeat(digits)}⋮`, width))];
    if (!split) return block.flatMap((line) => cell(line));
    const [old, now] = [block.filter(({ sign }) => sign !== "+"), block.filter(({ sign }) => sign !== "-")];
    return Array.from({ length: Math.max(old.length, now.length) }, (_, row) =>
      pair(cell(old[row], old[row]?.oldNumber), cell(now[row])),
    ).flat();
  });
}
