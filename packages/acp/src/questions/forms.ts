// Pi's dialogs and ask-events' questions, as ACP forms.
import type { ElicitationPropertySchema, ElicitationSchema } from "@agentclientprotocol/sdk";
import type { AskInput, AskQuestion, FormPrompt } from "@pi-consort/contracts";
import { describeTimeout } from "@pi-consort/contracts/prompt";
import { oneLine, plainText } from "@pi-consort/session-model/text";
import { type Answer, asAnswer, CANCELLED, type Dialog } from "./dialog.ts";
import { namesSecret } from "./secrets.ts";

export interface Form {
  message: string;
  requestedSchema: ElicitationSchema;
  read(content: Record<string, unknown>): Answer;
}

function describeDialog(dialog: Dialog): string {
  return plainText(
    dialog.method === "confirm" && dialog.message ? `${dialog.title}\n\n${dialog.message}` : dialog.title,
  );
}

function fieldsFor(
  { label, prompt, type, options }: AskQuestion,
  key: string,
  given: AskInput = {},
): [string, ElicitationPropertySchema][] {
  const heading = { title: oneLine(label), description: plainText(prompt) };
  const typed = { type: "string" as const, ...(given.customText && { default: given.customText }) };
  if (options.length === 0) return [[`${key}_text`, { ...typed, ...heading }]];
  const choices = options.map((option) => ({
    const: option.value,
    title: oneLine(option.label),
    description: plainText([option.description, option.preview].filter(Boolean).join("\n\n")),
  }));
  const [chosen] = given.values ?? [];
  const choice: ElicitationPropertySchema =
    type === "multi"
      ? { type: "array", ...heading, items: { anyOf: choices }, default: given.values ?? [] }
      : { type: "string", ...heading, oneOf: choices, ...(chosen !== undefined && { default: chosen }) };
  const other: [string, ElicitationPropertySchema] = [
    `${key}_text`,
    { ...typed, title: `${heading.title}: in your own words` },
  ];
  return namesSecret(prompt) ? [[key, choice]] : [[key, choice], other];
}

function inputFrom({ type, options }: AskQuestion, chosen: unknown, typed: unknown): AskInput {
  // A value that is no option goes on too, so that the asker refuses it.
  const known = options.map(({ value }) => value);
  const given = [chosen].flat().filter((value) => typeof value === "string");
  const values = [
    ...known.filter((value) => given.includes(value)),
    ...given.filter((value) => value && !known.includes(value)),
  ];
  const text = typeof typed === "string" ? typed.trim() : "";
  if (!text) return { values };
  // A single choice takes an option or text, so text beside an option is a note on it.
  return type !== "multi" && values.length > 0 ? { values, note: text } : { values, customText: text };
}

export function formForPrompt({ form: { title, questions }, answers = {}, expiresAt }: FormPrompt): Form {
  // An editor says nothing until its form is submitted.
  const timeout = expiresAt === undefined ? "" : `\n\n${describeTimeout(expiresAt, "submit it")}`;
  const fields = questions.flatMap((question, index) => fieldsFor(question, `q${index + 1}`, answers[question.id]));
  return {
    message: plainText(title ?? "Pi has questions for you.") + timeout,
    requestedSchema: { type: "object", properties: Object.fromEntries(fields) },
    read(content) {
      const inputs = questions.map((question, index): [string, AskInput] => [
        question.id,
        inputFrom(question, content[`q${index + 1}`], content[`q${index + 1}_text`]),
      ]);
      return asAnswer({ answers: Object.fromEntries(inputs) });
    },
  };
}

export function formForDialog(dialog: Dialog): Form {
  const single = (
    value: ElicitationPropertySchema,
    read: (value: unknown) => Answer,
    required: string[] = [],
  ): Form => ({
    message: describeDialog(dialog),
    requestedSchema: { type: "object", properties: { value }, required },
    read: (content) => read(content.value),
  });
  if (dialog.method === "confirm") {
    return single({ type: "boolean", title: "Yes", default: false }, (value) => ({ confirmed: value === true }));
  }
  if (dialog.method === "select") {
    const oneOf = dialog.options.map((option, index) => ({ const: String(index), title: oneLine(option) }));
    return single({ type: "string", title: "Choose", oneOf }, (value) => chosenOf(dialog.options, value), ["value"]);
  }
  const hint =
    dialog.method === "editor" ? { default: dialog.prefill ?? "" } : { description: oneLine(dialog.placeholder ?? "") };
  return single({ type: "string", title: "Text", ...hint }, (value) => ({
    value: typeof value === "string" ? value : "",
  }));
}

function chosenOf(options: string[], index: unknown): Answer {
  const value = options.find((_option, at) => String(at) === index);
  return value === undefined ? CANCELLED : { value };
}
