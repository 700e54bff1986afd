// Any prompt as a series of small questions, for a surface that has no forms.
import type { AskInput, AskQuestion } from "../ask.ts";
import { readFormAnswers } from "./read-reply.ts";
import type { FormPrompt, Prompt, PromptOption, PromptReply } from "./kinds.ts";
import { visibleText } from "./text.ts";

/** One small question. Its text is unchecked, so show it as plain text. */
export interface Step {
  /** The title of the form that it is a part of. */
  formTitle?: string | undefined;
  /** Its place among several questions, from 1. */
  place?: { number: number; count: number } | undefined;
  /** Paragraphs, of which the first is the question. */
  text: (string | undefined)[];
  options: (Omit<PromptOption, "value"> & { preview?: string })[];
  isMulti?: boolean;
  takesText?: boolean;
  /** What the user typed before. Skipping keeps it. */
  typed?: string | undefined;
  /** What skipping does, such as "leave it open". Undefined if the step needs an answer. */
  skipping?: string | undefined;
  /** The labels of what else the user can do, such as going back. */
  actions?: string[] | undefined;
}

/** `chosen` has indices of options. With `isPartial`, the step comes again and shows the answer so far. */
export type StepAnswer =
  | { chosen?: number[]; text?: string | undefined; isPartial?: boolean; action?: string }
  | "skipped"
  | "cancelled";

export type AskStep = (step: Step) => Promise<StepAnswer>;

export interface StepOptions {
  /** Asks a form's questions and nothing else: no notes, no going back and no review. Default: false. */
  isBrief?: boolean;
  /** Gets a form's answers after each change, so that they outlive an abort. */
  onChange?(answers: Record<string, AskInput>): void;
}

/** The index of the question to ask next, or how the form ends. The review follows the last question. */
type Move = number | "submit" | "elaborate" | "cancel";

const CANCELLED = { cancelled: true } as const;
const ADD_NOTE = "Add a note…";
const BACK = "Back";

async function choose<Option extends Step["options"][number]>(
  ask: AskStep,
  text: Step["text"],
  options: Option[],
): Promise<Option | undefined> {
  const answer = await ask({ text, options });
  return typeof answer === "object" ? options[answer.chosen?.[0] ?? -1] : undefined;
}

/** Without `typed`, the step can't be skipped. */
async function type(ask: AskStep, label: string, typed: string | undefined): Promise<string | undefined> {
  const skipping = typed === undefined ? undefined : typed ? "keep that text" : "leave it empty";
  const answer = await ask({ text: [label], options: [], takesText: true, typed, skipping });
  return typeof answer === "object" ? answer.text : answer === "skipped" ? typed : undefined;
}

function summarize({ prompt, options, required }: AskQuestion, { values = [], customText }: AskInput = {}): string {
  const labels = options.filter(({ value }) => values.includes(value)).map(({ label }) => label);
  const answer = [...labels, customText].filter(Boolean).join(", ") || `not answered${required ? " (required)" : ""}`;
  return `${excerpt(prompt)} → ${excerpt(answer)}`;
}

/** An option's `checked` as text, to stand before its label. */
export function checkbox(checked: PromptOption["checked"]): string {
  return checked === undefined ? "" : checked === "mixed" ? "[-] " : checked ? "[x] " : "[ ] ";
}

/** The start of a text that may be long, on one line. */
export const excerpt = (text: string): string => text.replace(/\s+/g, " ").replace(/^(.{159}).{2,}$/u, "$1…");

async function askForm(ask: AskStep, prompt: FormPrompt, options: StepOptions): Promise<PromptReply> {
  const { title: formTitle, questions } = prompt.form;
  const inputs = new Map(Object.entries(readFormAnswers(prompt.form, prompt.answers).answers));
  const isSingle = questions.length === 1 && questions[0]?.type !== "multi";
  // A form that is one text field needs nothing around it.
  const isBrief = options.isBrief === true || (isSingle && questions[0]?.options.length === 0);
  let hasWork = false;

  function change({ id }: AskQuestion, input: AskInput): void {
    inputs.set(id, { ...inputs.get(id), ...input });
    hasWork = true;
    options.onChange?.(Object.fromEntries(inputs));
  }

  async function addNote(question: AskQuestion): Promise<void> {
    const { note, optionNotes } = inputs.get(question.id) ?? {};
    const targets = question.options.map(({ label, value }) => ({ label, value }));
    const target = await choose(ask, ["Add a note to"], [{ label: "The question", value: "" }, ...targets]);
    if (!target) return;
    const { label, value } = target;
    const earlier = value ? new Map(Object.entries(optionNotes ?? {})).get(value) : note;
    const text = await type(ask, `Your note on ${value ? label : "the question"}`, earlier ?? "");
    if (text) change(question, value ? { optionNotes: { ...optionNotes, [value]: text } } : { note: text });
  }

  async function askQuestion(question: AskQuestion, index: number): Promise<Move> {
    const { values = [], customText } = inputs.get(question.id) ?? {};
    const isAnswered = values.length > 0 || Boolean(customText);
    const answer = await ask({
      formTitle,
      place: questions.length > 1 ? { number: index + 1, count: questions.length } : undefined,
      text: [question.prompt],
      options: question.options.map((option) => ({ ...option, checked: values.includes(option.value) })),
      isMulti: question.type === "multi",
      takesText: true,
      typed: customText,
      skipping: isAnswered ? "keep your earlier answer" : question.required ? undefined : "leave it open",
      actions: isBrief ? undefined : index > 0 ? [ADD_NOTE, BACK] : [ADD_NOTE],
    });
    if (answer === "cancelled") return "cancel";
    if (answer === "skipped") return index + 1;
    if (answer.action === BACK) return index - 1;
    if (answer.action) return addNote(question).then(() => index);
    const chosen = question.options.filter((_option, at) => answer.chosen?.includes(at));
    change(question, { values: chosen.map(({ value }) => value), customText: answer.text });
    return answer.isPartial ? index : isSingle ? "submit" : index + 1;
  }

  async function review(): Promise<Move> {
    if (isBrief) return "submit";
    const lines = questions.map((question) => summarize(question, inputs.get(question.id)));
    const moves: { label: string; move: Move }[] = [
      { label: "Submit", move: "submit" },
      { label: "Elaborate", move: "elaborate" },
      { label: "Cancel", move: "cancel" },
      ...questions.map(({ label }, move) => ({ label: `Change ${move + 1}: ${label}`, move })),
    ];
    return (await choose(ask, ["Review your answers", lines.join("\n")], moves))?.move ?? "cancel";
  }

  async function keepsAnswering(): Promise<boolean> {
    if (isBrief || !hasWork) return false;
    const keep = { label: "Keep answering" };
    return (await choose(ask, ["Discard what you have entered?"], [keep, { label: "Discard" }])) === keep;
  }

  for (let index = 0; ;) {
    const question = questions[index];
    const move = await (question ? askQuestion(question, index) : review());
    if (typeof move === "number") index = move;
    else if (move !== "cancel") return { answers: Object.fromEntries(inputs), mode: move };
    else if (!(await keepsAnswering())) return CANCELLED;
  }
}

/** Asks a prompt one step at a time. Once the prompt has closed, `ask` must answer "cancelled". */
export async function askInSteps(ask: AskStep, prompt: Prompt, options: StepOptions = {}): Promise<PromptReply> {
  if (prompt.kind === "form") return askForm(ask, prompt, options);
  const text = [prompt.title, prompt.message, prompt.preview?.text].map((one = "") => visibleText(one));
  if (prompt.kind === "confirmation") {
    const option = await choose(ask, text, [
      { label: "Yes", reply: { confirmed: true } },
      { label: "No", reply: { confirmed: false } },
      ...(prompt.alternatives ?? []).map(({ label, value }) => ({ label, reply: { confirmed: false, value } })),
    ]);
    return option?.reply ?? CANCELLED;
  }
  for (;;) {
    const option = await choose<PromptOption>(ask, text, prompt.options);
    if (!option) return CANCELLED;
    const { value, input } = option;
    if (!input) return { value };
    // Leaving the text goes back to the options.
    const typed = await type(ask, input.label, input.initial ?? (input.required ? undefined : ""));
    if (typed !== undefined) return { value, text: typed };
  }
}
