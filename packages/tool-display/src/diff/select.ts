export interface DiffLine {
  sign: "+" | "-" | " ";
  /** In the old file for `-`, and otherwise in the new. */
  number: number;
  oldNumber: number;
  text: string;
  /** The line that it replaces, or that replaces it. */
  partner?: DiffLine;
}

/** Lines that changed together, one line of context, or with no lines a gap. */
export type Block = DiffLine[];

function* linesIn(diff: string): Generator<DiffLine | undefined> {
  let shift = 0;
  for (let start = 0; start < diff.length;) {
    const end = diff.indexOf("\n", start) + 1 || diff.length + 1;
    const [prefix, sign, digits] = /^([ +-]) *(\d+) /.exec(diff.slice(start, start + 14)) ?? [];
    if (prefix && (sign === "+" || sign === "-" || sign === " ")) {
      const number = Number(digits);
      shift += sign === "+" ? 1 : sign === "-" ? -1 : 0;
      yield {
        sign,
        number: sign === " " ? number + shift : number,
        oldNumber: number,
        text: diff.slice(start + prefix.length, end - 1),
      };
    } else yield undefined;
    start = end;
  }
}

function* blocksIn(diff: string): Generator<Block> {
  let changed: Block = [];
  for (const line of linesIn(diff)) {
    if (line && line.sign !== " ") {
      changed.push(line);
      continue;
    }
    if (changed.length > 0) yield changed;
    changed = [];
    yield line ? [line] : [];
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

/** The start of a diff, in at most `mostLines` lines. It stops reading there. */
export function selectBlocks(diff: string, mostLines: number, withContext: boolean): Block[] {
  const blocks: Block[] = [];
  let room = mostLines;
  for (const block of blocksIn(diff)) {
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
