// What a call changes in a file: from its result where that says, and otherwise from its arguments.
import type { FileChange } from "../items.ts";
import { readReplacements, readWriteContent } from "../pi-workarounds/tool-arguments.ts";
import { isRecord } from "../record.ts";
import { countLines } from "../text.ts";
import { compareTexts } from "./compare.ts";
import { numberedDiffToPatch } from "./numbered-diff.ts";
import { countChanges, hunkHeader, NO_LINE_FEED } from "./patch.ts";

/** The change of a call that is still streaming is made again for each frame, from no more text than this. */
const MOST_STREAMED = { characters: 20_000, lines: 20 };

/** What a write replaced. `uncompared` is a file that was there, but was binary, too large or unreadable. */
export type Overwrite = FileChange | "uncompared";

/** Pi's own patch is best. Other tools give a unified diff, a numbered one, or just lines with signs. */
function changeFromResult(details: unknown): FileChange | undefined {
  const { patch: given, diff } = isRecord(details) ? details : {};
  const text = typeof given === "string" ? given : diff;
  if (typeof text !== "string") return undefined;
  const patch = /^@@ -\d/m.test(text) ? text : numberedDiffToPatch(text);
  if (patch) return { kind: "modify", patch, ...countChanges(patch), hasLineNumbers: true };
  const lines = text.split("\n").filter((line) => /^[ +-]/.test(line));
  if (lines.length === 0) return undefined;
  const linesBut = (sign: string): number => lines.filter((line) => !line.startsWith(sign)).length;
  const bare = [hunkHeader(1, linesBut("+"), 1, linesBut("-")), ...lines].join("\n");
  return { kind: "modify", patch: bare, ...countChanges(bare), hasLineNumbers: false };
}

function lastLinesOf(content: string): string {
  let at = content.length - 1;
  for (let lines = 0; lines < MOST_STREAMED.lines && at >= 0; lines++)
    at = at === 0 ? -1 : content.lastIndexOf("\n", at - 1);
  return content.slice(at + 1);
}

function wholeFile(kind: FileChange["kind"], content: string, isStreaming: boolean): FileChange {
  const added = countLines(content);
  const shown = isStreaming ? lastLinesOf(content) : content;
  const lines = shown === content ? added : countLines(shown);
  const endsLine = shown.endsWith("\n");
  const body = (endsLine ? shown.slice(0, -1) : shown).replace(/\n/g, "\n+");
  const patch = `${hunkHeader(1, 0, added - lines + 1, lines)}\n+${body}\n${endsLine ? "" : `${NO_LINE_FEED}\n`}`;
  return { kind, patch: lines === 0 ? "" : patch, added, removed: 0, hasLineNumbers: true };
}

function previewEdit(args: Record<string, unknown>, isStreaming: boolean): FileChange | undefined {
  // A piece of a file says nothing of how the file ends.
  const asLines = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const parts: FileChange[] = [];
  let budget = isStreaming ? MOST_STREAMED.characters : Infinity;
  for (const { oldText, newText } of readReplacements(args)) {
    if (budget <= 0) break;
    parts.push(compareTexts(asLines(oldText.slice(0, budget)), asLines(newText.slice(0, budget))));
    budget -= oldText.length + newText.length;
  }
  if (parts.length === 0) return undefined;
  return {
    kind: "modify",
    patch: parts.map(({ patch }) => patch).join(""),
    added: parts.reduce((sum, { added }) => sum + added, 0),
    removed: parts.reduce((sum, { removed }) => sum + removed, 0),
    hasLineNumbers: false,
  };
}

export interface ChangeSources {
  name: string;
  args: unknown;
  /** Of the final result. */
  details?: unknown;
  overwrite?: Overwrite | undefined;
  isStreaming?: boolean | undefined;
}

export function findChange({
  name,
  args,
  details,
  overwrite,
  isStreaming = false,
}: ChangeSources): FileChange | undefined {
  if (name !== "edit" && name !== "write") return undefined;
  const known = changeFromResult(details) ?? (overwrite === "uncompared" ? undefined : overwrite);
  if (known || !isRecord(args)) return known;
  if (name === "edit") return previewEdit(args, isStreaming);
  const content = readWriteContent(args);
  if (content === undefined) return undefined;
  return wholeFile(overwrite ? "replace" : "create", content, isStreaming);
}

/** `+3 −1`, or `+40` for a new file. */
export function describeChange({ kind, added, removed, rough }: FileChange): string {
  if (kind === "modify") return `${rough ? "at most " : ""}+${added} −${removed}`;
  return kind === "create" ? `+${added}` : `+${added}, over a file that was not compared`;
}
