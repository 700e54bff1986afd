// The middle of the screen: the files, or one file's diff. Only the rows in view are drawn.
import type { Theme } from "@earendil-works/pi-coding-agent";
import { sliceByColumn, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { FileChange } from "@pi-consort/contracts";
import { numberWidthOf } from "@pi-consort/session-model/changes/patch";
import { count } from "@pi-consort/session-model/text";
import { drawable, fileName, lineCounts } from "../review/wording.ts";
import { COMMENT_BAR, type DiffRow } from "./layout.ts";
import type { OpenDiff, ReviewState } from "./state.ts";

export type Styles = Pick<Theme, "fg" | "bg" | "bold">;

const SIGN_COLOURS = { "+": "toolDiffAdded", "-": "toolDiffRemoved", " ": "toolDiffContext" } as const;
const STATUS_COLOURS = { added: "success", modified: "warning", deleted: "error", renamed: "accent" } as const;
const STATUS_COLUMNS = "modified".length;
/** On a narrower screen a status is one letter. */
const WIDE_COLUMNS = 50;

/** The end of a path says the most. */
export function keepEnd(text: string, width: number): string {
  const excess = visibleWidth(text) - width;
  return excess > 0 ? `…${sliceByColumn(text, excess + 1, Math.max(0, width - 1), true)}` : text;
}

function withCursor(text: string, hasCursor: boolean, width: number, theme: Styles): string {
  if (!hasCursor) return `  ${text}`;
  const room = Math.max(0, width - 2);
  const fitted = truncateToWidth(text, room, "…", true);
  return theme.bg("selectedBg", theme.fg("accent", "→ ") + fitted);
}

function drawFile(file: FileChange, { size, comments }: ReviewState, theme: Styles): string {
  const status = size.width < WIDE_COLUMNS ? file.status.charAt(0).toUpperCase() : file.status.padEnd(STATUS_COLUMNS);
  const counts = lineCounts(file).replace(/\S+/g, (part) => theme.fg(SIGN_COLOURS[part[0] === "+" ? "+" : "-"], part));
  const commented = comments.filter(({ path }) => path === file.path).length;
  const notes = [drawable(file.note ?? ""), commented > 0 && count(commented, "comment")].filter(Boolean).join(", ");
  const details = [counts, notes && theme.fg("muted", notes)].filter(Boolean).join("  ");
  const room = size.width - 3 - status.length;
  const name = keepEnd(fileName(file), Math.max(Math.ceil(room / 2), room - 2 - visibleWidth(details)));
  return `${theme.fg(STATUS_COLOURS[file.status], status)} ${name}${details && `  ${details}`}`;
}

export function drawFiles(state: ReviewState, height: number, theme: Styles): string[] {
  const { top, cursor } = state.list;
  return state.files
    .slice(top, top + height)
    .map((file, row) => withCursor(drawFile(file, state, theme), top + row === cursor, state.size.width, theme));
}

function drawDiffRow({ kind, line, text }: DiffRow, numberWidth: number, theme: Styles): string {
  if (!line) return theme.fg("muted", text);
  if (kind === "hunk") return theme.fg("accent", `@@ ${text}`);
  if (kind === "comment") return " ".repeat(numberWidth + 3) + theme.fg("warning", COMMENT_BAR + text);
  const number = kind === "line" ? String(line.number) : "↪";
  return `${theme.fg("dim", number.padStart(numberWidth))} ${theme.fg(SIGN_COLOURS[line.sign], `${line.sign} ${text}`)}`;
}

export function drawDiff(diff: OpenDiff, { size, question }: ReviewState, height: number, theme: Styles): string[] {
  const { top, cursor } = diff.scroll;
  const numberWidth = numberWidthOf(diff.lines);
  const hunkToRevert = question?.type === "revert" ? question.hunk : undefined;
  return diff.rows.slice(top, top + height).map((row, index) => {
    const text = drawDiffRow(row, numberWidth, theme);
    if (hunkToRevert !== undefined && row.line?.hunk === hunkToRevert) return theme.fg("warning", "▌ ") + text;
    return withCursor(text, top + index === cursor, size.width, theme);
  });
}
