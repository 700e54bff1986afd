// Pi's dialogs and ask-events' questions, as ACP forms.
import type { ElicitationPropertySchema, ElicitationSchema } from "@agentclientprotocol/sdk";
import type { AskInput, AskQuestion, FormPrompt } from "@pi-consort/contracts";
import { type ConfirmationPrompt, describeTimeout, promptBody } from "@pi-consort/contracts/prompt";
import { oneLine, plainText } from "@pi-consort/session-model/text";
import { type Answer, asAnswer, CANCELLED, type Dialog } from "./dialog.ts";
import { namesSecret } from "./secrets.ts";

export interface Form {
  message: string;
  requestedSchema: ElicitationSchema;
  read(content: Record<string, unknown>): Answer;
}

const YES: ElicitationPropertySchema = { type: "boolean", title: "Yes", default: false };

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

function inputFrom({ type }: AskQuestion, chosen: unknown, typed: unknown): AskInput {
  // The asker puts the values in order, and refuses one that is no option.
  const values = [chosen].flat().filter((value): value is string => typeof value === "string" && value !== "");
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

/** The box of a plain confirmation, and a list of the alternatives. */
export function formForConfirmation(prompt: ConfirmationPrompt): Form {
  const { title, alternatives = [], expiresAt } = prompt;
  const timeout = expiresAt !== undefined && describeTimeout(expiresAt, "submit it");
  const oneOf = alternatives.map(({ value, label }) => ({ const: value, title: oneLine(label) }));
  return {
    message: plainText([title, promptBody(prompt), timeout].filter(Boolean).join("\n\n")),
    requestedSchema: { type: "object", properties: { value: YES, instead: { type: "string", title: "Or", oneOf } } },
    read: ({ value, instead }) =>
      asAnswer(
        typeof instead === "string" && instead ? { confirmed: false, value: instead } : { confirmed: value === true },
      ),
  };
}

export function formForDialog(dialog: Dialog): Form {
  const message = plainText([dialog.title, "message" in dialog && dialog.message].filter(Boolean).join("\n\n"));
  const single = (value: ElicitationPropertySchema, read: Form["read"], required: string[] = []): Form => ({
    message,
    requestedSchema: { type: "object", properties: { value }, required },
    read,
  });
  if (dialog.method === "confirm") return single(YES, ({ value }) => ({ confirmed: value === true }));
  if (dialog.method === "select") {
    const oneOf = dialog.options.map((option, index) => ({ const: String(index), title: oneLine(option) }));
    const read: Form["read"] = (content) => {
      const value = dialog.options.find((_option, index) => String(index) === content.value);
      return value === undefined ? CANCELLED : { value };
    };
    return single({ type: "string", title: "Choose", oneOf }, read, ["value"]);
  }
  const hint =
    dialog.method === "editor" ? { default: dialog.prefill ?? "" } : { description: oneLine(dialog.placeholder ?? "") };
  const read: Form["read"] = ({ value }) => ({ value: typeof value === "string" ? value : "" });
  return single({ type: "string", title: "Text", ...hint }, read);
}
