// A file's diff as lines that can be pointed at, and the comments on them.
import type { LineComment } from "@pi-consort/contracts";
import { countChanges, linesToShow, type PatchLine } from "@pi-consort/session-model/changes/patch";
import type { ReviewedFile } from "./review.ts";

export interface DiffLine extends PatchLine {
  /** From 0. */
  hunk: number;
}

export function readDiffLines({ change }: ReviewedFile): DiffLine[] {
  const lines: DiffLine[] = [];
  let hunk = 0;
  for (const line of linesToShow(change)) {
    if (line) lines.push({ ...line, hunk });
    else hunk++;
  }
  return lines;
}

export function countHunks(lines: readonly DiffLine[]): number {
  return (lines.at(-1)?.hunk ?? -1) + 1;
}

/** Says why the lines are not the whole change, if they are not. */
export function missingLinesNote({ change, note }: ReviewedFile): string | undefined {
  if (change.patch === "") return `No lines to show${note ? `: ${note}` : ""}.`;
  const { added, removed } = countChanges(change.patch);
  return added + removed < change.added + change.removed ? "The rest is too long to show." : undefined;
}

/** The text must match too, since another turn can have another line at this number. */
export function isCommentOn(comment: LineComment, path: string, { number, sign, text }: DiffLine): boolean {
  const isSameSide = Boolean(comment.isRemoved) === (sign === "-");
  return comment.line === number && isSameSide && comment.path === path && comment.lineText === text;
}

/** Adds or replaces a line's comment. Blank text removes it. */
export function withComment(
  comments: readonly LineComment[],
  path: string,
  line: DiffLine,
  text: string,
): LineComment[] {
  const at = comments.findIndex((comment) => isCommentOn(comment, path, line));
  const side = line.sign === "-" ? { isRemoved: true } : {};
  const comment = text.trim();
  const added = comment === "" ? [] : [{ path, line: line.number, ...side, lineText: line.text, comment }];
  return at < 0 ? [...comments, ...added] : [...comments.slice(0, at), ...added, ...comments.slice(at + 1)];
}
