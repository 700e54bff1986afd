// Digits and spaces mark options, but a sentence may start with them too, so they only count until other text follows.
import type { AskQuestion } from "@pi-consort/contracts";
import { draftOf, type FormState, questionOf, reduce, rowsOf } from "../state.ts";

/** A row's number would be mistaken for a label that starts with a number itself. */
export const isNumbered = ({ options }: AskQuestion): boolean => !options.some(({ label }) => /^\s*\d/.test(label));

/** The form after all that was typed since the last other key. Undefined if that is text, and no shortcut. */
export function applyShortcut(state: FormState, typed: string, spaceToggles: boolean): FormState | undefined {
  const { cursor } = state;
  const rows = rowsOf(state);
  const spaces = typed.search(/[^ ]|$/);
  const toggled = spaceToggles && spaces % 2 === 1 ? reduce(state, { type: "toggle", row: cursor }) : state;
  if (/^ *$/.test(typed)) return toggled;
  const question = state.discarding ? undefined : questionOf(state);
  if (!/^[\d ]+$/.test(typed) || rows[cursor]?.kind === "typed" || (question && !isNumbered(question)))
    return undefined;
  const count = question?.options.length ?? rows.length;
  const isMulti = question?.type === "multi";
  const numbers = typed.match(isMulti && count < 10 ? /\d/g : /\d+/g) ?? [];
  if (numbers.some((number) => number.startsWith("0") || Number(number) > count)) return undefined;
  if (numbers.length > 1 && !isMulti) return undefined;
  return numbers.reduce((before, number) => {
    const row = Number(number) - 1;
    const isChosenAlready = !isMulti && draftOf(before).chosen.includes(row);
    return reduce(before, { type: isChosenAlready ? "move" : "toggle", row });
  }, toggled);
}

/** Opens the editor that takes text. The review page has none, so there text is a note on the last question. */
export function startTyping(state: FormState): FormState {
  const tab = Math.min(state.tab, state.form.questions.length - 1);
  return reduce(reduce(state, { type: "tab", tab }), { type: "edit", field: tab === state.tab ? "answer" : "note" });
}
