// Prompts and Pi's dialogs as steps of a conversation.
import type { AskInput } from "@pi-consort/contracts";
import { type FormPrompt, type Prompt, type PromptReply, visibleText } from "@pi-consort/contracts/prompt";
import { type Answer, CANCELLED, type Dialog } from "./dialog.ts";
import { namesSecret } from "./secrets.ts";
import type { Step, StepAnswer } from "./step.ts";

export type AskStep = (step: Step) => Promise<StepAnswer>;

const YES_OR_NO = [{ label: "Yes" }, { label: "No" }];
const DISMISSED = { cancelled: true } as const;

async function choose(ask: AskStep, step: Step): Promise<number | undefined> {
  const answer = await ask(step);
  return typeof answer === "object" ? answer.chosen?.[0] : undefined;
}

async function type(ask: AskStep, text: Step["text"], initial: string | undefined): Promise<string | undefined> {
  const skipping = initial === undefined ? undefined : initial ? "keep that text" : "leave it empty";
  const answer = await ask({ text: [...text, initial], options: [], takesText: true, skipping });
  return typeof answer === "object" ? answer.text : answer === "skipped" ? initial : undefined;
}

async function askForm(ask: AskStep, { form: { title, questions }, answers = {} }: FormPrompt): Promise<PromptReply> {
  const inputs = new Map<string, AskInput>(Object.entries(answers));
  for (const [index, { id, prompt, options, type, required }] of questions.entries()) {
    const answer = await ask({
      text: [
        index === 0 ? title : undefined,
        questions.length > 1 ? `Question ${index + 1} of ${questions.length}` : undefined,
        prompt,
      ],
      options,
      isMulti: type === "multi",
      takesText: !namesSecret(prompt),
      skipping: inputs.has(id) ? "keep your earlier answer" : required ? undefined : "leave it open",
    });
    if (answer === "cancelled") return DISMISSED;
    if (answer === "skipped") continue;
    const values = options.filter((_option, at) => answer.chosen?.includes(at)).map(({ value }) => value);
    inputs.set(id, answer.chosen ? { values } : { customText: answer.text });
  }
  return { answers: Object.fromEntries(inputs) };
}

export async function askPromptInSteps(ask: AskStep, prompt: Prompt): Promise<PromptReply> {
  if (prompt.kind === "form") return askForm(ask, prompt);
  const text = [prompt.title, prompt.message, prompt.preview?.text].map((one = "") => visibleText(one));
  const index = await choose(ask, { text, options: prompt.kind === "confirmation" ? YES_OR_NO : prompt.options });
  if (index === undefined) return DISMISSED;
  if (prompt.kind === "confirmation") return { confirmed: index === 0 };
  const { value = "" } = prompt.options[index] ?? {};
  const input = prompt.kind === "approval" ? prompt.options[index]?.input : undefined;
  if (!input) return { value };
  const typed = await type(ask, [input.label], input.initial ?? (input.required ? undefined : ""));
  return typed === undefined ? DISMISSED : { value, text: typed };
}

export async function askDialogInSteps(ask: AskStep, dialog: Dialog): Promise<Answer> {
  if (dialog.method === "confirm") {
    const index = await choose(ask, { text: [dialog.title, dialog.message], options: YES_OR_NO });
    return index === undefined ? CANCELLED : { confirmed: index === 0 };
  }
  let value: string | undefined;
  if (dialog.method === "select") {
    const index = await choose(ask, { text: [dialog.title], options: dialog.options.map((label) => ({ label })) });
    value = index === undefined ? undefined : dialog.options[index];
  } else if (dialog.method === "input") value = await type(ask, [dialog.title, dialog.placeholder], "");
  else value = await type(ask, [dialog.title], dialog.prefill ?? "");
  return value === undefined ? CANCELLED : { value };
}
