// How turns, files and lines read, the same on every surface.
import type { ChangedFile, ChangesTurn } from "@pi-consort/contracts";
import { visibleText } from "@pi-consort/contracts/prompt";
import { count, grouped, shortLine } from "@pi-consort/session-model/text";
import { markLineEnd, type PatchLine } from "@pi-consort/session-model/changes/patch";

const MAX_PROMPT_LENGTH = 200;

/** One line that is safe to draw, and whose width does not depend on the terminal's tab stops. */
export function drawable(text: string): string {
  return visibleText(text).replaceAll("\t", "   ").replaceAll("\n", "\\n");
}

export function lineText(line: PatchLine): string {
  return drawable(markLineEnd(line));
}

export function lineName({ sign, number }: PatchLine): string {
  return `${sign === "-" ? "removed line" : "line"} ${number}`;
}

export function turnTitle(turns: readonly ChangesTurn[], id: string | undefined): string {
  if (id === undefined) return "Whole session";
  const turn = turns.find((one) => one.id === id);
  if (!turn) return "An earlier turn";
  const name = `Turn ${turn.number} of ${turns.length}${turn.isUndone ? " (undone)" : ""}`;
  const prompt = shortLine(turn.prompt, MAX_PROMPT_LENGTH);
  return prompt ? `${name}: ${prompt}` : name;
}

export function fileName({ path, from }: ChangedFile): string {
  return drawable(from === undefined ? path : `${from} → ${path}`);
}

export function lineCounts({ added, removed }: Pick<ChangedFile, "added" | "removed">): string {
  return [added > 0 && `+${grouped(added)}`, removed > 0 && `-${grouped(removed)}`].filter(Boolean).join(" ");
}

export function fileSummary(file: ChangedFile): string {
  return [file.status, lineCounts(file), drawable(file.note ?? "")].filter(Boolean).join(", ");
}

export function totals(files: readonly ChangedFile[]): string {
  const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side], 0);
  const lines = lineCounts({ added: sum("added"), removed: sum("removed") });
  return count(files.length, "file") + (lines && `, ${lines}`);
}
