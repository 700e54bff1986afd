import type { AskForm, AskInput, AskQuestion } from "@pi-consort/contracts";
import { readFormAnswers } from "@pi-consort/contracts/prompt";

/** The user's work on one question. */
export interface Draft {
  /** Indices of options, ascending. */
  chosen: readonly number[];
  /** Kept when an option is chosen instead, so that a slip loses nothing. */
  text: string;
  /** Whether `text` is part of the answer. */
  typed: boolean;
  note: string;
  /** By the option's index. */
  optionNotes: Readonly<Record<number, string>>;
}

export const EMPTY_DRAFT: Draft = { chosen: [], text: "", typed: false, note: "", optionNotes: {} };

/** Text of several lines keeps its first line's indent. */
export function trimmed(text: string): string {
  const bare = text.trim();
  return bare.includes("\n") ? text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1).trimEnd() : bare;
}

export const isAnswered = ({ chosen, typed }: Draft): boolean => typed || chosen.length > 0;

/** Each option that has a note, with it. */
export function notedOptions(
  { options }: AskQuestion,
  draft: Draft,
): { index: number; option: AskQuestion["options"][number]; note: string }[] {
  return options.flatMap((option, index) => {
    const note = draft.optionNotes[index];
    return note ? [{ index, option, note }] : [];
  });
}

export function chosenOptions({ options }: AskQuestion, draft: Draft): AskQuestion["options"] {
  return options.filter((_, index) => draft.chosen.includes(index));
}

/** Drafts in the form that is stored, and shared with other extensions. */
export function toInputs({ questions }: AskForm, drafts: readonly Draft[]): Record<string, AskInput> {
  const entries = questions.map((question, index): [string, AskInput] => {
    const draft = drafts[index] ?? EMPTY_DRAFT;
    const values = chosenOptions(question, draft).map(({ value }) => value);
    const notes = notedOptions(question, draft).map(({ option, note }) => [option.value, note] as const);
    const input = {
      ...(values.length > 0 && { values }),
      ...(draft.typed && { customText: draft.text }),
      ...(draft.note && { note: draft.note }),
      ...(notes.length > 0 && { optionNotes: Object.fromEntries(notes) }),
    };
    return [question.id, input];
  });
  return Object.fromEntries(entries.filter(([, input]) => Object.keys(input).length > 0));
}

function toDraft({ options }: AskQuestion, { values, customText = "", note = "", optionNotes }: AskInput = {}): Draft {
  const indexOf = (wanted: string): number => options.findIndex(({ value }) => value === wanted);
  const notes = Object.entries(optionNotes ?? {}).map(([value, text]) => [indexOf(value), trimmed(text)] as const);
  return {
    chosen: values?.map(indexOf) ?? [],
    text: trimmed(customText),
    typed: customText !== "",
    note: trimmed(note),
    optionNotes: Object.fromEntries(notes),
  };
}

/** Checks answers that come from outside, and keeps the valid part. */
export function readInputs(form: AskForm, inputs: unknown): Draft[] {
  const byId = new Map(Object.entries(readFormAnswers(form, inputs).answers));
  return form.questions.map((question) => toDraft(question, byId.get(question.id)));
}
