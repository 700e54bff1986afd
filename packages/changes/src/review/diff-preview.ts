// A diff as a prompt's preview. Its lines carry their numbers, since a comment finds its line by number.
import type { ChoicePrompt } from "@pi-consort/contracts/prompt";
import { count, cut } from "@pi-consort/session-model/text";
import type { DiffLine } from "./diff-lines.ts";
import { drawable, lineText } from "./wording.ts";

export const LINES_PER_PREVIEW = 200;
const MOST_LINE_LENGTH = 1000;

/** The sign stays in the first column, where a surface looks for it to colour the line. */
export function previewLines(
  lines: readonly DiffLine[],
  commentOn: (line: DiffLine) => string | undefined = () => undefined,
): ChoicePrompt["preview"] {
  if (lines.length === 0) return undefined;
  const shown = lines.slice(0, LINES_PER_PREVIEW);
  const numberWidth = String(Math.max(...shown.map(({ number }) => number))).length;
  const rows = shown.flatMap((line, index) => {
    const comment = commentOn(line);
    return [
      ...(line.hunk === shown[index - 1]?.hunk ? [] : [`@@ Hunk ${line.hunk + 1} @@`]),
      `${line.sign}${String(line.number).padEnd(numberWidth)} ${cut(lineText(line), MOST_LINE_LENGTH)}`,
      ...(comment === undefined ? [] : [`${" ".repeat(numberWidth + 2)}┃ ${drawable(comment)}`]),
    ];
  });
  if (lines.length > shown.length) rows.push(` … and ${count(lines.length - shown.length, "more line")}`);
  return { format: "diff", text: rows.join("\n") };
}
