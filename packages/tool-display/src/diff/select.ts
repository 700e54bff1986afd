import type { FileChange } from "@pi-consort/contracts";
import { isWholeFile, linesToShow, type PatchLine } from "@pi-consort/session-model/changes/patch";

export interface DiffLine extends PatchLine {
  /** The line that it replaces, or that replaces it. */
  partner?: DiffLine;
}

/** Lines that changed together, one line of context, or with no lines a gap. */
export type Block = DiffLine[];

function* blocksIn(change: FileChange): Generator<Block> {
  let changed: Block = [];
  let hunk = 0;
  for (const line of linesToShow(change)) {
    // The lines of a whole file have no partners to wait for.
    const standsAlone = line.sign === " " || isWholeFile(change);
    if (changed.length > 0 && (standsAlone || line.hunk !== hunk)) {
      yield changed;
      changed = [];
    }
    if (line.hunk !== hunk) yield [];
    hunk = line.hunk;
    if (standsAlone) yield [line];
    else changed.push(line);
  }
  if (changed.length > 0) yield changed;
}

/** Of a change too long for the room, as much of each side, so that old and new can still be compared. */
function trimmed(block: Block, room: number): Block {
  const removed = block.filter(({ sign }) => sign === "-");
  const added = block.filter(({ sign }) => sign === "+");
  const keptAdded = added.slice(0, Math.max(Math.ceil(room / 2), room - removed.length));
  const keptRemoved = removed.slice(0, room - keptAdded.length);
  keptRemoved.forEach((line, index) => {
    const partner = added[index];
    if (partner) [line.partner, partner.partner] = [partner, line];
  });
  return [...keptRemoved, ...keptAdded];
}

/** The start of a diff, in at most `maxLines` lines. It stops reading there. */
export function selectBlocks(change: FileChange, maxLines: number, withContext: boolean): Block[] {
  const blocks: Block[] = [];
  let room = maxLines;
  for (const block of blocksIn(change)) {
    if (room <= 0) break;
    const isChange = block.some(({ sign }) => sign !== " ");
    if (isChange) blocks.push(trimmed(block, room));
    else if (withContext && (block.length > 0 || blocks.length > 0)) blocks.push(block);
    else continue;
    room -= blocks.at(-1)?.length || 1;
  }
  while (blocks.at(-1)?.length === 0) blocks.pop();
  return blocks;
}

const asDrawn = (text: string): string => text.slice(0, 500).replaceAll("\t", "  ").replace(/\r$/, "");

/** Spells out tabs and carriage returns where a removed and an added line would otherwise look the same. */
export function revealSpaces(block: Block): Block {
  if (!block.some(({ text }) => /[\t\r]/.test(text.slice(0, 500)))) return block;
  const removed = new Map(block.flatMap(({ sign, text }) => (sign === "-" ? [[asDrawn(text), text] as const] : [])));
  if (!block.some(({ sign, text }) => sign === "+" && (removed.get(asDrawn(text)) ?? text) !== text)) return block;
  return block.map((line) => ({ ...line, text: line.text.replaceAll("\t", "→ ").replace(/\r$/, "␍") }));
}
