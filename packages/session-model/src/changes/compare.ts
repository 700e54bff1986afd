import type { FileChange } from "@pi-consort/contracts";
import { formatPatch, OMIT_HEADERS, structuredPatch } from "diff";
import { countChanges, type PatchLine, readPatch, writePatch } from "./patch.ts";

/** Only many thousands of moved or repeated lines take this long. */
const TIMEOUT_MS = 1000;
/** A patch is stored in the session, so it stops about here. */
const MAX_PATCH_LENGTH = 200_000;

/** The part of a file change that follows from the two texts alone. */
export type Comparison = Pick<FileChange, "patch" | "added" | "removed" | "rough">;

/** One hunk that removes every old line and adds every new one. */
function replaceAllLines(oldText: string, newText: string): string {
  const removal = formatPatch(structuredPatch("", "", oldText, ""), OMIT_HEADERS);
  const addition = formatPatch(structuredPatch("", "", "", newText), OMIT_HEADERS);
  return writePatch([...readPatch(removal), ...readPatch(addition)]);
}

/** Yields the start of a patch. Removed lines get half of the room, which leaves some for what replaced them. */
function* readStart(patch: string, maxLength: number): Generator<PatchLine> {
  let room = maxLength;
  let roomForRemoved = maxLength / 2;
  let hasSkipped = false;
  for (const line of readPatch(patch)) {
    if (room <= 0 || (hasSkipped && line.sign === " ")) return;
    if (line.sign === "-" && roomForRemoved <= 0) {
      hasSkipped = true;
      continue;
    }
    room -= line.text.length + 2;
    if (line.sign === "-") roomForRemoved -= line.text.length + 2;
    yield line;
  }
}

/** Compares two texts by line. The patch is cut at about `maxLength`, and the counts are of the whole. */
export function compareTexts(oldText: string, newText: string, maxLength: number = MAX_PATCH_LENGTH): Comparison {
  if (oldText === newText) return { patch: "", added: 0, removed: 0 };
  const shortest = structuredPatch("", "", oldText, newText, "", "", { context: 3, timeout: TIMEOUT_MS });
  const patch = shortest ? formatPatch(shortest, OMIT_HEADERS) : replaceAllLines(oldText, newText);
  return {
    patch: patch.length > maxLength ? writePatch(readStart(patch, maxLength)) : patch,
    ...countChanges(patch),
    ...(!shortest && { rough: true }),
  };
}
