// Any prompt as Pi's own dialogs, which work in the terminal and over RPC.
import type { AskInput, AskQuestion } from "../ask.ts";
import { readFormAnswers } from "./form-answers.ts";
import type { ApprovalPrompt, FormPrompt, Prompt, PromptOption, PromptReply } from "./kinds.ts";
import { promptBody, visibleText } from "./text.ts";

interface DialogOptions {
  signal: AbortSignal;
  blockedKind?: "permission";
}

/** The part of `ctx.ui` that prompts need. */
export interface PromptDialogs {
  select(title: string, options: string[], settings: DialogOptions): Promise<string | undefined>;
  confirm(title: string, message: string, settings: DialogOptions): Promise<boolean>;
  input(title: string, placeholder: string | undefined, settings: DialogOptions): Promise<string | undefined>;
  notify(message: string, level: "warning"): void;
}

const CANCELLED = { cancelled: true } as const;

const joinLines = (...lines: (string | undefined)[]): string => visibleText(lines.filter(Boolean).join("\n"));

async function choose<Option extends Omit<PromptOption, "value">>(
  ui: PromptDialogs,
  title: string,
  options: Option[],
  settings: DialogOptions,
): Promise<Option | undefined> {
  const lines = options.map(({ label, description }) =>
    visibleText(description ? `${label} — ${description}` : label).replace(/\s+/g, " "),
  );
  // A dialog answers with the line's text, so no two may read the same.
  const shown = new Set(lines).size < lines.length ? lines.map((line, index) => `${index + 1}. ${line}`) : lines;
  const chosen = await ui.select(title, shown, settings);
  return options.find((_option, index) => shown[index] === chosen);
}

/** Pi's input can't be filled in, and its editor dialog can't be closed from outside. So an empty reply keeps the text. */
async function type(ui: PromptDialogs, title: string, initial = "", signal: AbortSignal): Promise<string | undefined> {
  const heading = joinLines(title, initial && `Leave it empty for: ${initial}`);
  const typed: unknown = await ui.input(heading, undefined, { signal });
  return typeof typed === "string" ? typed || initial : undefined;
}

async function askApproval(ui: PromptDialogs, prompt: ApprovalPrompt, signal: AbortSignal): Promise<PromptReply> {
  const title = joinLines(prompt.title, promptBody(prompt));
  while (!signal.aborted) {
    const option = await choose(ui, title, prompt.options, { signal, blockedKind: "permission" });
    if (!option) break;
    if (!option.input) return { value: option.value };
    // Leaving the input goes back to the options.
    const text = await type(ui, option.input.label, option.input.initial, signal);
    if (text !== undefined) return { value: option.value, text };
  }
  return CANCELLED;
}

async function askQuestion(
  ui: PromptDialogs,
  title: string,
  question: AskQuestion,
  earlier: AskInput,
  signal: AbortSignal,
): Promise<AskInput | undefined> {
  if (question.options.length === 0) {
    const customText = await type(ui, title, earlier.customText, signal);
    return customText === undefined ? undefined : { ...earlier, customText };
  }
  const isMulti = question.type === "multi";
  let input = earlier;
  while (!signal.aborted) {
    const { values = [], customText } = input;
    const mark = (isChosen: boolean): string => (isChosen ? "[x] " : isMulti ? "[ ] " : "");
    const options = question.options.map((one) => ({ ...one, label: mark(values.includes(one.value)) + one.label }));
    const typing = { label: "Type an answer…", description: customText };
    const next = { label: values.length > 0 || customText ? "Done" : "Skip" };
    const choice = await choose(ui, title, [...options, typing, next], { signal });
    if (!choice) break;
    if (choice === next) return input;
    const value = options.find((one) => one === choice)?.value;
    if (value === undefined) {
      const typed = await type(ui, title, customText, signal);
      if (typed && !isMulti) return { ...input, values: [], customText: typed };
      if (typed) input = { ...input, customText: typed };
    } else if (!isMulti) return { ...input, values: [value], customText: undefined };
    else
      input = { ...input, values: values.includes(value) ? values.filter((one) => one !== value) : [...values, value] };
  }
  return undefined;
}

async function askForm(ui: PromptDialogs, { form, answers }: FormPrompt, signal: AbortSignal): Promise<PromptReply> {
  const inputs = new Map(Object.entries(readFormAnswers(form, answers).answers));
  for (const question of form.questions) {
    const previews = question.options.map(({ label, preview }) => preview && `\n${label}\n${preview}`);
    const title = joinLines(form.title, question.prompt, ...previews);
    const input = await askQuestion(ui, title, question, inputs.get(question.id) ?? {}, signal);
    if (!input) return CANCELLED;
    inputs.set(question.id, input);
  }
  return { answers: Object.fromEntries(inputs) };
}

/** Shows a prompt with `select`, `confirm` and `input`, until the user replies or `signal` aborts. */
export async function showInDialogs(ui: PromptDialogs, prompt: Prompt, signal: AbortSignal): Promise<PromptReply> {
  switch (prompt.kind) {
    case "form":
      return askForm(ui, prompt, signal);
    case "approval":
      return askApproval(ui, prompt, signal);
    case "confirmation":
      return { confirmed: await ui.confirm(visibleText(prompt.title), promptBody(prompt), { signal }) };
    case "choice": {
      const option = await choose(ui, joinLines(prompt.title, promptBody(prompt)), prompt.options, { signal });
      return option ? { value: option.value } : CANCELLED;
    }
  }
}
