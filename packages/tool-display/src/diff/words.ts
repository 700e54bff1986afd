import { diffArrays } from "diff";
import type { Range } from "../paint.ts";

const TOKEN = /[\p{L}\p{N}\p{M}_]+|\s+|[^]/gu;
const LONGEST_COMPARED = 600;

/** How many characters two texts share at their start, compared a stretch at a time. */
export function sharedStart(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let at = 0;
  for (const step of [4096, 1])
    while (at + step <= most && (step === 1 ? a[at] === b[at] : a.slice(at, at + step) === b.slice(at, at + step)))
      at += step;
  return at;
}

/** The words that differ in each line. None where so much differs that emphasis would not help. */
export function changedWords(before: string, after: string): [removed: Range[], added: Range[]] {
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
