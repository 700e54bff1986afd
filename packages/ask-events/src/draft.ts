import type { AskForm, AskInput, AskIssue, AskQuestion } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/kit/record";
import { cut, quoted } from "@pi-consort/kit/text";
import { LIMITS } from "./limits.ts";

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

function readInput(question: AskQuestion, input: unknown, refuse: (field: string, message: string) => void): Draft {
  const text = (value: unknown, field: string): string => {
    if (typeof value === "string" && value.length <= LIMITS.typed) return trimmed(value);
    if (value !== undefined) refuse(field, `must be text of up to ${LIMITS.typed} characters`);
    return "";
  };
  const indexOf = (value: unknown, field: string): number[] => {
    const index = question.options.findIndex((option) => option.value === value);
    if (index < 0) refuse(field, "names an option that the question does not have");
    return index < 0 ? [] : [index];
  };
  if (!isRecord(input)) refuse("", "must be an object");
  const { values = [], customText, note, optionNotes = {} } = isRecord(input) ? input : {};
  // A result's `labels` and `indices` may come along with its `values`.
  const known = [
    "values",
    "customText",
    "note",
    "optionNotes",
    ...(isRecord(input) && input.values ? ["labels", "indices"] : []),
  ];
  if (isRecord(input) && Object.keys(input).some((key) => !known.includes(key)))
    refuse("", "takes only values, customText, note and optionNotes");
  if (!Array.isArray(values)) refuse(".values", "must be an array");
  if (!isRecord(optionNotes)) refuse(".optionNotes", "must be an object");

  const typedText = text(customText, ".customText");
  const listed: unknown[] = Array.isArray(values) ? values : [];
  // A result's `values` end with the typed text, and may be handed back as they are.
  const picked =
    typedText && listed.at(-1) === customText && !question.options.some(({ value }) => value === customText)
      ? listed.slice(0, -1)
      : listed;
  const chosen = [...new Set(picked.flatMap((value) => indexOf(value, ".values")))].sort((a, b) => a - b);
  const tooMany = question.type !== "multi" && chosen.length + (typedText ? 1 : 0) > 1;
  if (tooMany) refuse("", "has several answers to a single choice");
  const notes = Object.entries(isRecord(optionNotes) ? optionNotes : {}).flatMap(([value, one]) =>
    indexOf(value, ".optionNotes").map((index) => [index, text(one, ".optionNotes")] as const),
  );
  return {
    chosen: tooMany ? [] : chosen,
    text: typedText,
    typed: typedText !== "",
    note: text(note, ".note"),
    optionNotes: Object.fromEntries(notes),
  };
}

/** Checks answers that come from outside, and keeps the valid part. */
export function readInputs({ questions }: AskForm, inputs: unknown): { drafts: Draft[]; issues: AskIssue[] } {
  const issues: AskIssue[] = isRecord(inputs) ? [] : [{ path: "answers", message: "must be an object" }];
  const byId = new Map(Object.entries(isRecord(inputs) ? inputs : {}));
  const pathOf = (id: string): string => `answers[${quoted(cut(id, 40))}]`;
  for (const id of byId.keys()) {
    if (!questions.some((question) => question.id === id))
      issues.push({ path: pathOf(id), message: "is no question of the form" });
  }
  const drafts = questions.map((question) =>
    readInput(question, byId.get(question.id) ?? {}, (field, message) =>
      issues.push({ path: pathOf(question.id) + field, message }),
    ),
  );
  return { drafts, issues };
}
