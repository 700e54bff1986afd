import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { count, grouped } from "@pi-consort/session-model/text";
import { drawable, fileName, fileSummary, lineName, totals, turnTitle } from "../review/wording.ts";
import { drawDiff, drawFiles, keepEnd, type Styles } from "./body.ts";
import { type Hint, HINT_GAP, hintRows, hintWidth, type KeyNames } from "./hints.ts";
import { splitHeight } from "./layout.ts";
import type { Command, Question, ReviewState } from "./state.ts";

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

const MIN_INPUT_COLUMNS = 20;

function wrapMessage(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => wrapTextWithAnsi(drawable(line), width));
}

function drawSubheading({ diff, files, list, size, waitingFor, problem }: ReviewState, theme: Styles): string {
  if (!diff) return files.length === 0 && (waitingFor ?? problem) ? "" : theme.fg("muted", totals(files));
  const place = `file ${grouped(list.cursor + 1)} of ${grouped(files.length)}`;
  return `${theme.bold(keepEnd(fileName(diff.file), size.width))}  ${theme.fg("muted", `${fileSummary(diff.file)} · ${place}`)}`;
}

function drawBody(state: ReviewState, height: number, theme: Styles): Row[] {
  const { diff, files, problem, size } = state;
  if (problem !== undefined) return wrapMessage(problem, size.width).map((line) => ({ text: theme.fg("error", line) }));
  if (files.length === 0) return state.waitingFor ? [] : [{ text: "No changes." }];
  const { top } = diff?.scroll ?? state.list;
  return (diff ? drawDiff(diff, state, height, theme) : drawFiles(state, height, theme)).map((text, row) => ({
    text,
    targets: [{ from: 0, to: size.width, command: { type: "click", row: top + row } }],
  }));
}

function questionText(question: Question, { comments, size }: ReviewState): string {
  if (question.type === "discard") return `Discard ${count(comments.length, "comment")}?`;
  if (question.hunk !== undefined) return `Revert hunk ${question.hunk + 1}?`;
  return `Revert ${keepEnd(drawable(question.path), Math.max(2, size.width - "Revert ?".length))}?`;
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
  const below = (diff?.rows ?? state.files).length - (diff?.scroll ?? state.list).top - height;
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
