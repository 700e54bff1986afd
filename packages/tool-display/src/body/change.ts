import type { FileChange } from "@pi-consort/contracts";
import { isWholeFile, readLastLines } from "@pi-consort/session-model/changes/patch";
import { drawDiff } from "../diff/draw.ts";
import { selectBlocks } from "../diff/select.ts";
import { revealSpaces } from "../diff/spaces.ts";
import { type BodyInput, EXPANDED, languageOf } from "./input.ts";
import { drawLeftOut } from "./text-rows.ts";

const STREAMING_LINES = 20;
/** From this many rows on, a collapsed diff has room for unchanged lines. */
const CONTEXT_FROM = 12;

export function drawChange(change: FileChange, input: BodyInput): string[] {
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
