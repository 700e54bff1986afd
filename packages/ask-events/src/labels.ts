// What the user reads in the form.
import type { AskQuestion } from "@pi-consort/contracts";
import { MAX_ANSWER_LENGTH } from "@pi-consort/contracts/prompt";
import { cut, oneLine } from "@pi-consort/session-model/text";
import { chosenOptions, type Draft, isAnswered } from "./draft.ts";
import type { Row } from "./state.ts";

export const BUTTONS: Record<Exclude<Row["kind"], "option">, string> = {
  typed: "Type an answer",
  next: "Done",
  submit: "Submit",
  elaborate: "Elaborate",
  cancel: "Cancel",
  keep: "Keep answering",
  discard: "Discard",
};

export const ELABORATE_MEANS = "The model explains first, and keeps your answers";
export const DISCARD_QUESTION = "Discard what you have entered?";
export const TOO_LONG = `That is over the limit of ${MAX_ANSWER_LENGTH.toLocaleString("en")} characters.`;

/** The start of a text that may be long. */
export function excerpt(text: string, limit = 160): string {
  const lines = text.split("\n").length;
  return `${cut(oneLine(cut(text, limit * 4)), limit)}${lines > 1 ? ` (${lines} lines)` : ""}`;
}

export function answerSummary(question: AskQuestion, draft: Draft): string {
  if (!isAnswered(draft)) return question.required ? "not answered (required)" : "not answered";
  const labels = chosenOptions(question, draft).map(({ label }) => oneLine(label));
  return [...labels, ...(draft.typed ? [excerpt(draft.text)] : [])].join(", ");
}
