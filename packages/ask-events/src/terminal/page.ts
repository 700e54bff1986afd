// One tab's content as lines, before any scrolling.
import type { Theme } from "@earendil-works/pi-coding-agent";
import { visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { AskQuestion } from "@pi-consort/contracts";
import { cut, oneLine, plainText } from "@pi-consort/session-model/text";
import { chosenOptions, type Draft, isAnswered, notedOptions } from "../draft.ts";
import { pagesOf } from "../result.ts";
import { type Action, draftOf, type Field, type FormState, questionOf, type Row, rowsOf, textOf } from "../state.ts";
import { isNumbered } from "./typing.ts";

const BUTTONS: Record<Exclude<Row["kind"], "option">, string> = {
  typed: "Type an answer",
  next: "Done",
  submit: "Submit",
  elaborate: "Elaborate",
  cancel: "Cancel",
  keep: "Keep answering",
  discard: "Discard",
};

/** The start of a text that may be long. */
function excerpt(text: string, limit = 160): string {
  const lines = text.split("\n").length;
  return `${cut(oneLine(cut(text, limit * 4)), limit)}${lines > 1 ? ` (${lines} lines)` : ""}`;
}

function answerSummary(question: AskQuestion, draft: Draft): string {
  if (!isAnswered(draft)) return question.required ? "not answered (required)" : "not answered";
  const labels = chosenOptions(question, draft).map(({ label }) => oneLine(label));
  return [...labels, ...(draft.typed ? [excerpt(draft.text)] : [])].join(", ");
}

export type FormTheme = Pick<Theme, "fg" | "bg" | "bold">;

export interface Line {
  text: string;
  /** The row that it is part of. */
  row?: number;
  /** What a click on it does. */
  action?: Action;
  /** Its place among the editor's own lines. */
  editorLine?: number;
}

export interface Canvas {
  theme: FormTheme;
  width: number;
  /** A question's prompt, drawn as Markdown. */
  prompt(source: string): readonly string[];
  /** The editor's lines, without its borders. */
  editor(width: number): Pick<Line, "text" | "editorLine">[];
}

export const EDITOR_INDENT = 6;

/** Wraps text with a hanging indent. */
function paragraph(width: number, lead: string, text: string, rest: Omit<Line, "text"> = {}): Line[] {
  const indent = visibleWidth(lead);
  return wrapTextWithAnsi(text.replaceAll("\t", "  "), Math.max(2, width - indent)).map((line, index) => ({
    text: (index === 0 ? lead : " ".repeat(indent)) + line,
    ...rest,
  }));
}

function fieldLines(state: FormState, field: Field, canvas: Canvas, row?: number): Line[] {
  const { theme, width } = canvas;
  const isNote = field !== "answer";
  if (state.editing === field) {
    return canvas.editor(Math.max(4, width - EDITOR_INDENT)).map(({ text, editorLine }, index) => ({
      text: theme.fg("accent", isNote && index === 0 ? "note│ " : "    │ ") + text,
      editorLine,
      row,
    }));
  }
  const text = textOf(draftOf(state), field);
  const shown = isNote
    ? theme.fg("warning", `Note: ${excerpt(text)}`)
    : theme.fg(draftOf(state).typed ? "text" : "dim", excerpt(text));
  return text
    ? paragraph(width, field === "note" ? "" : "      ", shown, { row, action: { type: "edit", field } })
    : [];
}

function rowLines(state: FormState, row: Row, index: number, canvas: Canvas): Line[] {
  const { theme, width } = canvas;
  const question = state.discarding ? undefined : questionOf(state);
  const draft = draftOf(state);
  const option = row.kind === "option" ? question?.options[row.index] : undefined;
  const isChoice = row.kind === "option" || row.kind === "typed";
  const on = row.kind === "option" ? draft.chosen.includes(row.index) : row.kind === "typed" && draft.typed;
  const mark = question?.type === "multi" ? (on ? "[x] " : "[ ] ") : on ? "(•) " : "( ) ";
  const pointed = index === state.cursor;
  const hasNumber = !question || (row.kind === "option" && isNumbered(question));
  const lead = `${pointed ? "›" : " "} ${hasNumber ? `${index + 1}.` : "  "} ${isChoice ? mark : ""}`;
  const label =
    row.kind === "option" ? oneLine(option?.label ?? "") : isChoice ? `${BUTTONS.typed}…` : `[ ${BUTTONS[row.kind]} ]`;
  const description =
    row.kind === "elaborate" ? "The model explains first, and keeps your answers" : option?.description;
  const target = { row: index, action: { type: "pick" as const, row: index } };
  const colour = pointed ? "accent" : on ? "success" : "text";
  const indent = " ".repeat(Math.min(visibleWidth(lead), Math.floor(width / 6)));
  return [
    ...paragraph(width, theme.fg(colour, lead), theme.fg(colour, label), target),
    ...(description ? paragraph(width, indent, theme.fg("muted", plainText(description).trim()), target) : []),
    ...(isChoice ? fieldLines(state, row.kind === "option" ? row.index : "answer", canvas, index) : []),
  ];
}

function questionLines(state: FormState, { prompt, type, required }: AskQuestion, canvas: Canvas): Line[] {
  const { theme, width } = canvas;
  const hints = [type === "multi" && "choose any", required && "required"].filter(Boolean).join(", ");
  const lines = canvas.prompt(prompt).map((line) => line.trimEnd());
  if (hints) {
    const hint = theme.fg("dim", `(${hints})`);
    const beside = `${lines[0] ?? ""} ${hint}`;
    if (lines.length === 1 && visibleWidth(beside) <= width) lines[0] = beside;
    else lines.push(hint);
  }
  return [...lines.map((text) => ({ text })), ...fieldLines(state, "note", canvas)];
}

function reviewLines({ form, drafts }: FormState, { theme, width }: Canvas): Line[] {
  return pagesOf(form, drafts).flatMap(({ question, draft }, tab) => {
    const target = { action: { type: "tab" as const, tab } };
    const answer = theme.fg(isAnswered(draft) ? "success" : "warning", answerSummary(question, draft));
    const notes = notedOptions(question, draft).map(
      ({ option, note }) => `Note on ${oneLine(option.label)}: ${excerpt(note)}`,
    );
    if (draft.note) notes.unshift(`Note: ${excerpt(draft.note)}`);
    return [
      ...paragraph(
        width,
        "",
        `${theme.bold(oneLine(question.label))} ${theme.fg("muted", excerpt(question.prompt, 100))}`,
        target,
      ),
      ...paragraph(width, "  ", answer, target),
      ...notes.flatMap((note) => paragraph(width, "  ", theme.fg("muted", note), target)),
    ];
  });
}

export function pageLines(state: FormState, canvas: Canvas): Line[] {
  const { theme, width } = canvas;
  const question = questionOf(state);
  const rows = rowsOf(state).flatMap((row, index) => rowLines(state, row, index, canvas));
  if (state.discarding)
    return [...paragraph(width, "", theme.fg("warning", "Discard what you have entered?")), ...rows];
  const title = state.form.title ? paragraph(width, "", theme.fg("muted", oneLine(state.form.title))) : [];
  return [...title, ...(question ? questionLines(state, question, canvas) : reviewLines(state, canvas)), ...rows];
}
