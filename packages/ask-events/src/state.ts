import type { AskForm, AskQuestion } from "@pi-consort/contracts";
import type { PromptView } from "@pi-consort/contracts/prompt";
import { type Draft, EMPTY_DRAFT, isAnswered, readInputs, trimmed } from "./draft.ts";

type Outcome = "submit" | "elaborate" | "cancel";

/** What the editor is open on: the typed answer, the question's note, or the note of the option with that index. */
export type Field = "answer" | "note" | number;

export interface FormState {
  form: AskForm;
  drafts: readonly Draft[];
  /** What the drafts were when the form opened. */
  initial: readonly Draft[];
  /** A question's index, or their count for the review page. */
  tab: number;
  /** Index in `rowsOf(state)`. */
  cursor: number;
  editing?: Field;
  /** Whether the user is being asked about discarding their work. */
  discarding: boolean;
  outcome?: Outcome;
}

/** Something that the cursor can be on. */
export type Row = { kind: "option"; index: number } | { kind: "typed" | "next" | "keep" | "discard" | Outcome };

export type Action =
  /** `press` is Enter, `pick` a click, and `toggle` Space. Only the first two move on. */
  | { type: "move" | "press" | "pick" | "toggle"; row: number }
  | { type: "tab"; tab: number }
  | { type: "edit"; field: Field }
  | { type: "write"; text: string }
  /** Leaves the editor. With `confirm`, a typed answer counts like a choice. */
  | { type: "close"; confirm: boolean }
  | { type: "cancel" };

export const questionOf = ({ form, tab }: FormState): AskQuestion | undefined => form.questions[tab];
export const draftOf = ({ drafts, tab }: FormState): Draft => drafts[tab] ?? EMPTY_DRAFT;

export function rowsOf(state: FormState): Row[] {
  const question = questionOf(state);
  if (state.discarding) return [{ kind: "keep" }, { kind: "discard" }];
  if (!question) return [{ kind: "submit" }, { kind: "elaborate" }, { kind: "cancel" }];
  const rows: Row[] = [...question.options.map((_, index) => ({ kind: "option" as const, index })), { kind: "typed" }];
  return question.type === "multi" ? [...rows, { kind: "next" }] : rows;
}

export function textOf(draft: Draft, field: Field): string {
  return field === "answer" ? draft.text : field === "note" ? draft.note : (draft.optionNotes[field] ?? "");
}

function withDraft(state: FormState, change: Partial<Draft>): FormState {
  return { ...state, drafts: state.drafts.with(state.tab, { ...draftOf(state), ...change }) };
}

function goTo(state: FormState, tab: number): FormState {
  const question = state.form.questions[tab];
  const { chosen, typed } = state.drafts[tab] ?? EMPTY_DRAFT;
  const cursor = chosen[0] ?? (typed && question ? question.options.length : 0);
  return { ...state, tab, cursor, discarding: false, editing: question?.options.length === 0 ? "answer" : undefined };
}

/** A form of one single choice needs no review, unless that would drop what the user has typed. */
function moveOn(state: FormState): FormState {
  const isAll = state.form.questions.length === 1 && questionOf(state)?.type !== "multi";
  const { text, typed } = draftOf(state);
  return isAll && (typed || text === "") ? { ...state, outcome: "submit" } : goTo(state, state.tab + 1);
}

function useText(state: FormState, typed: boolean): FormState {
  return withDraft(state, typed && questionOf(state)?.type !== "multi" ? { typed, chosen: [] } : { typed });
}

function write(state: FormState, field: Field, written: string): FormState {
  const draft = draftOf(state);
  const text = trimmed(written);
  if (text === textOf(draft, field)) return state;
  if (field === "answer") return useText(withDraft(state, { text }), text !== "");
  if (field === "note") return withDraft(state, { note: text });
  const notes = Object.entries({ ...draft.optionNotes, [field]: text });
  return withDraft(state, { optionNotes: Object.fromEntries(notes.filter(([, note]) => note !== "")) });
}

function close(state: FormState, confirm: boolean): FormState {
  const closed = { ...state, editing: undefined };
  if (!confirm || state.editing !== "answer") return closed;
  if (draftOf(state).text !== "")
    return questionOf(state)?.type === "multi"
      ? { ...useText(closed, true), cursor: state.cursor + 1 }
      : moveOn(useText(closed, true));
  return questionOf(state)?.options.length === 0 ? goTo(closed, state.tab + 1) : closed;
}

function cancel(state: FormState): FormState {
  const hasWork = state.drafts.some((draft, index) => JSON.stringify(draft) !== JSON.stringify(state.initial[index]));
  if (state.discarding || !hasWork) return { ...state, outcome: "cancel" };
  return { ...state, discarding: true, editing: undefined, cursor: 0 };
}

function chooseOption(state: FormState, index: number, how: "press" | "pick" | "toggle"): FormState {
  const { chosen } = draftOf(state);
  const without = chosen.filter((other) => other !== index);
  if (questionOf(state)?.type === "multi") {
    if (how === "press" && isAnswered(draftOf(state))) return moveOn(state);
    return withDraft(state, { chosen: chosen.includes(index) ? without : [...chosen, index].sort((a, b) => a - b) });
  }
  const next = withDraft(state, { chosen: how === "toggle" && chosen.includes(index) ? [] : [index], typed: false });
  return how === "toggle" ? next : moveOn(next);
}

function activate(state: FormState, row: Row, how: "press" | "pick" | "toggle"): FormState {
  // A sentence may start with a space, so that presses no button.
  if (how === "toggle" && row.kind !== "option" && row.kind !== "typed") return state;
  switch (row.kind) {
    case "option":
      return chooseOption(state, row.index, how);
    case "typed":
      return how === "toggle" && draftOf(state).text
        ? useText(state, !draftOf(state).typed)
        : { ...state, editing: "answer" };
    case "next":
      return moveOn(state);
    case "keep":
      return goTo(state, state.tab);
    case "discard":
    case "cancel":
      return cancel(state);
    default:
      return { ...state, outcome: row.kind };
  }
}

export function createFormState(
  form: AskForm,
  drafts: readonly Draft[] = form.questions.map(() => EMPTY_DRAFT),
): FormState {
  return goTo({ form, drafts, initial: drafts, tab: 0, cursor: 0, discarding: false }, 0);
}

/** Applies a key or a click. An action that makes no sense in the state leaves it as it is. */
export function reduce(state: FormState, action: Action): FormState {
  if (state.outcome) return state;
  switch (action.type) {
    case "tab": {
      const tabs = state.form.questions.length + 1;
      return goTo(state, ((action.tab % tabs) + tabs) % tabs);
    }
    case "edit": {
      const { field } = action;
      const options = state.discarding ? undefined : questionOf(state)?.options;
      if (!options || (typeof field === "number" && !options[field])) return state;
      return {
        ...state,
        editing: field,
        cursor: field === "note" ? state.cursor : field === "answer" ? options.length : field,
      };
    }
    case "write":
      return state.editing === undefined ? state : write(state, state.editing, action.text);
    case "close":
      return close(state, action.confirm);
    case "cancel":
      return cancel(state);
    default: {
      const row = rowsOf(state)[action.row];
      if (!row) return state;
      const moved = { ...state, cursor: action.row, editing: undefined };
      return action.type === "move" ? moved : activate(moved, row, action.type);
    }
  }
}

/** The form as it stands while it is open, so that an abort or a failure loses no work. */
export interface OpenForm {
  state: FormState;
  /** Has the timeout, and the way to stop it. */
  view?: PromptView;
}

/** Takes over the valid part of answers that were given in another view. */
export function fillIn(open: OpenForm, answers: unknown): void {
  const { form } = open.state;
  open.state = createFormState(form, readInputs(form, answers));
}
