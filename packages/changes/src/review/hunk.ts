import { countChanges } from "@pi-consort/session-model/changes/patch";
import type { FileChange } from "@pi-consort/session-model/items";

/** Latin-1 maps each byte to one character and back, whatever the file's real encoding. */
const splitLines = (content: Buffer): string[] => content.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The new content with one hunk as it was. Undefined if there is no such hunk, or the patch ends inside it. */
export function takeBackHunk(before: Buffer, after: Buffer, change: FileChange, wanted: number): Buffer | undefined {
  const headers = Array.from(change.patch.matchAll(/^@@ -(\d+),(\d+) \+(\d+),(\d+) @@$/gm), (header) =>
    header.slice(1).map(Number),
  );
  const shown = countChanges(change.patch);
  const isCut = shown.added < change.added || shown.removed < change.removed;
  const [oldStart = 0, oldLines = 0, newStart = 0, newLines = 0] = headers[wanted] ?? [];
  if (!headers[wanted] || (isCut && wanted === headers.length - 1)) return undefined;
  // A side with no lines gives the number of the line before.
  const [oldAt, newAt] = [oldStart - Math.sign(oldLines), newStart - Math.sign(newLines)];
  const lines = splitLines(after);
  const restored = [
    lines.slice(0, newAt),
    splitLines(before).slice(oldAt, oldAt + oldLines),
    lines.slice(newAt + newLines),
  ];
  return Buffer.from(restored.flat().join(""), "latin1");
}
