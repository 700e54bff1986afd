// What an edit or a write changes, from its result or else from its arguments.
import { isRecord } from "@pi-consort/kit/record";
import { countLines } from "@pi-consort/kit/text";
import type { Outcome } from "@pi-consort/pocket-toolcall";
import { compare, type Diff } from "./diff/compare.ts";
import { type Block, selectBlocks } from "./diff/select.ts";
import { firstLines, lastLines } from "./lines.ts";
import type { CallState } from "./state.ts";

export interface Change {
  added: number;
  /** Undefined for a new file. */
  removed?: number;
  /** False until the edit has found its place in the file. */
  numbered: boolean;
  blocks(mostLines: number, withContext: boolean): Block[];
}

/** A preview is made again for each frame of a stream. */
const MOST_PREVIEWED = 20_000;

const fromDiff = ({ diff, added, removed }: Diff, numbered: boolean): Change => ({
  added,
  removed,
  numbered,
  blocks: (mostLines, withContext) => selectBlocks(diff, mostLines, withContext),
});

function newFile(content: string, streaming: boolean): Change {
  const added = countLines(content);
  const blocks = (mostLines: number): Block[] => {
    const lines = (streaming ? lastLines : firstLines)(content, mostLines);
    const first = streaming ? added - lines.length + 1 : 1;
    return lines.map((text, index) => [{ sign: "+", number: first + index, oldNumber: 0, text }]);
  };
  return { added, numbered: true, blocks };
}

function preview(args: Record<string, unknown>, streaming: boolean): Change | undefined {
  const edits = (Array.isArray(args.edits) ? args.edits : [args]).filter(isRecord);
  const diffs: Diff[] = [];
  let budget = streaming ? MOST_PREVIEWED : Infinity;
  for (const { oldText, newText } of edits) {
    if (typeof oldText !== "string" || budget <= 0) break;
    const after = typeof newText === "string" ? newText : "";
    diffs.push(compare(oldText.slice(0, budget), after.slice(0, budget)));
    budget -= oldText.length + after.length;
  }
  const sum = (side: "added" | "removed"): number => diffs.reduce((total, diff) => total + diff[side], 0);
  const diff = diffs.map((one) => one.diff).join("\n  ...\n");
  return diffs.length > 0 ? fromDiff({ diff, added: sum("added"), removed: sum("removed") }, false) : undefined;
}

export function changeOf(
  { name, context, result }: CallState,
  outcome: Outcome | undefined,
  overwrite: Diff | undefined,
  streaming: boolean,
): Change | undefined {
  const args: unknown = context.args;
  if (!isRecord(args) || (outcome && outcome.status !== "done")) return undefined;
  if (name === "write" && typeof args.content === "string")
    return overwrite ? fromDiff(overwrite, true) : newFile(args.content, streaming);
  if (name !== "edit") return undefined;
  const diff = isRecord(result?.details) ? result.details.diff : undefined;
  if (typeof diff !== "string" || !outcome) return preview(args, streaming);
  return fromDiff({ diff, added: outcome.added ?? 0, removed: outcome.removed ?? 0 }, true);
}
