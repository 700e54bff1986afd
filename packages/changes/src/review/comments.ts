import type { LineComment } from "@pi-consort/contracts";
import { cut, oneLine } from "@pi-consort/session-model/text";

/** A line of minified code can be as long as its file. */
const MOST_LINE_CHARACTERS = 500;

export function writeCommentMessage(comments: readonly LineComment[]): string {
  const parts = comments.map(({ path, line, isRemoved, lineText, comment }) => {
    const place = `${oneLine(path)}:${line}${isRemoved ? " (a removed line, by its old number)" : ""}`;
    return `${place}\n> ${cut(lineText, MOST_LINE_CHARACTERS)
      .replace(/[\r\n]+/g, " ")
      .trimEnd()}\n${comment.trim()}`;
  });
  return ["My comments on your changes:", ...parts].join("\n\n");
}
