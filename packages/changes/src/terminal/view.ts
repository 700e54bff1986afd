import { sliceByColumn, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { count, grouped } from "@pi-consort/session-model/text";
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { FileChange } from "@pi-consort/contracts";
import { describeDuring } from "@pi-consort/session-model/changes/changed-files";
import { numberWidthOf } from "@pi-consort/session-model/changes/patch";
import { drawable, fileName, fileSummary, lineCounts, lineName, totals, turnTitle } from "../review/wording.ts";
import { type Hint, HINT_GAP, hintRows, hintWidth, type KeyNames } from "./hints.ts";
import { COMMENT_BAR, countFilesInView, type DiffRow, splitHeight, wrapNotes } from "./layout.ts";
import type { Command, OpenDiff, Question, ReviewState } from "./state.ts";

export interface Canvas {
  theme: Styles;
  keys: KeyNames;
  drawInput: (width: number) => string;
}

export interface Row {
  text: string;
  /** What a click between two columns does. */
  targets?: { from: number; to: number; command: Command }[];
}

export type Styles = Pick<Theme, "fg" | "bg" | "bold">;

const SIGN_COLOURS = { "+": "toolDiffAdded", "-": "toolDiffRemoved", " ": "toolDiffContext" } as const;
const STATUS_COLOURS = { added: "success", modified: "warning", deleted: "error", renamed: "accent" } as const;
const STATUS_COLUMNS = "modified".length;
/** On a narrower screen a status is one letter. */
const WIDE_COLUMNS = 50;
const MIN_INPUT_COLUMNS = 20;

/** The end of a path says the most. */
function keepEnd(text: string, width: number): string {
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

const clickable = (text: string, row: number, width: number): Row => ({
  text,
  targets: [{ from: 0, to: width, command: { type: "click", row } }],
});

/** The files in view, with each group under a heading. */
function drawFiles(state: ReviewState, height: number, theme: Styles): Row[] {
  const { files, size, list } = state;
  return files.slice(list.top, list.top + countFilesInView(state)).flatMap((file, index, shown) => {
    const { during } = file;
    const place = list.top + index;
    const row = clickable(
      withCursor(drawFile(file, state, theme), place === list.cursor, size.width, theme),
      place,
      size.width,
    );
    if (during === undefined || during === shown[index - 1]?.during || height < 2) return row;
    return [{ text: theme.fg("muted", `${drawable(describeDuring(during))}:`) }, row];
  });
}

function drawDiffRow({ kind, line, text }: DiffRow, numberWidth: number, theme: Styles): string {
  if (!line) return theme.fg("muted", text);
  if (kind === "hunk") return theme.fg("accent", `@@ ${text}`);
  if (kind === "comment") return " ".repeat(numberWidth + 3) + theme.fg("warning", COMMENT_BAR + text);
  const number = kind === "line" ? String(line.number) : "↪";
  return `${theme.fg("dim", number.padStart(numberWidth))} ${theme.fg(SIGN_COLOURS[line.sign], `${line.sign} ${text}`)}`;
}

function drawDiff(diff: OpenDiff, { size, question }: ReviewState, height: number, theme: Styles): string[] {
  const { top, cursor } = diff.scroll;
  const numberWidth = numberWidthOf(diff.lines);
  const hunkToRevert = question?.type === "revert" ? question.hunk : undefined;
  return diff.rows.slice(top, top + height).map((row, index) => {
    const text = drawDiffRow(row, numberWidth, theme);
    if (hunkToRevert !== undefined && row.line?.hunk === hunkToRevert) return theme.fg("warning", "▌ ") + text;
    return withCursor(text, top + index === cursor, size.width, theme);
  });
}

function wrapMessage(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => wrapTextWithAnsi(drawable(line), width));
}

function drawSubheading(state: ReviewState, theme: Styles): string {
  const { diff, files, list, size } = state;
  if (!diff) return files.length === 0 ? "" : theme.fg("muted", totals(files));
  const place = `file ${grouped(list.cursor + 1)} of ${grouped(files.length)}`;
  return `${theme.bold(keepEnd(fileName(diff.file), size.width))}  ${theme.fg("muted", `${fileSummary(diff.file)} · ${place}`)}`;
}

/** The middle of the screen: the files, or one file's diff. Only the rows in view are drawn. */
function drawBody(state: ReviewState, height: number, theme: Styles): Row[] {
  const { diff, files, problem, size } = state;
  if (problem !== undefined) return wrapMessage(problem, size.width).map((line) => ({ text: theme.fg("error", line) }));
  if (diff)
    return drawDiff(diff, state, height, theme).map((text, row) => clickable(text, diff.scroll.top + row, size.width));
  const notes = wrapNotes(state).map((line) => ({ text: theme.fg("warning", line) }));
  if (files.length === 0 && notes.length === 0) return state.waitingFor ? [] : [{ text: "No changes." }];
  return [...notes, ...drawFiles(state, height - notes.length, theme)];
}

function questionText(question: Question, { comments, size }: ReviewState): string {
  if (question.type === "discard") return `Discard ${count(comments.length, "comment")}?`;
  if (question.hunk !== undefined) return `Revert hunk ${question.hunk + 1}?`;
  return `Revert ${keepEnd(drawable(question.file.path), Math.max(2, size.width - "Revert ?".length))}?`;
}

function drawRule(label: string, width: number, theme: Styles): string {
  const end = label && ` ${label} `;
  return theme.fg("border", "─".repeat(Math.max(0, width - end.length))) + theme.fg("dim", end);
}

/** One row, unless an outcome needs more. */
function drawStatus(state: ReviewState, height: number, { theme, drawInput }: Canvas): string[] {
  const { commenting, question, outcome, waitingFor, diff } = state;
  const { width } = state.size;
  if (commenting) {
    const label = `Comment on ${lineName(commenting)}: `;
    const lead = width - label.length >= MIN_INPUT_COLUMNS ? label : "> ";
    return [theme.fg("warning", lead) + drawInput(Math.max(1, width - lead.length))];
  }
  if (question) return [theme.bold(theme.fg("warning", questionText(question, state)))];
  if (outcome) {
    const lines = wrapMessage(`${outcome.ok ? "✓" : "✗"} ${outcome.text}`, width);
    return lines.slice(0, height + 1).map((line) => theme.fg(outcome.ok ? "success" : "error", line));
  }
  if (waitingFor) return [drawRule(waitingFor === "files" ? "Loading…" : "Reverting…", width, theme)];
  const below =
    (diff?.rows ?? state.files).length - (diff?.scroll ?? state.list).top - (diff ? height : countFilesInView(state));
  return [drawRule(below > 0 ? `↓ ${grouped(below)} more` : "", width, theme)];
}

function drawHints(hints: Hint[], theme: Styles): Row {
  let column = 0;
  const targets = hints.map((hint) => {
    const from = column;
    column += hintWidth(hint) + HINT_GAP.length;
    return { from, to: column - HINT_GAP.length, command: hint.command };
  });
  const parts = hints.map(({ key, label }) => `${theme.fg("accent", key)} ${theme.fg("muted", label)}`);
  return { text: parts.join(theme.fg("dim", HINT_GAP)), targets };
}

function exactly(length: number, rows: Row[]): Row[] {
  return Array.from({ length }, (_, index) => rows[index] ?? { text: "" });
}

/** Every row of the screen. */
export function drawScreen(state: ReviewState, canvas: Canvas): Row[] {
  const { theme, keys } = canvas;
  const { width, height } = state.size;
  const { hasRule, body, hints } = splitHeight(state.size);
  const status = drawStatus(state, body, canvas);
  const rows = [
    { text: theme.bold(theme.fg("accent", turnTitle(state.turns, state.turn))) },
    { text: drawSubheading(state, theme) },
    ...(hasRule ? [{ text: drawRule("", width, theme) }] : []),
    ...exactly(body + 1 - status.length, drawBody(state, body, theme)),
    ...status.map((text) => ({ text })),
    ...exactly(
      hints,
      hintRows(state, keys).map((row) => drawHints(row, theme)),
    ),
  ];
  const fit = (text: string): string => (visibleWidth(text) > width ? truncateToWidth(text, width, "…") : text);
  return rows.slice(-height).map((row) => ({ ...row, text: fit(row.text) }));
}
