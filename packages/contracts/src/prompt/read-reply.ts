import { isRecord, isText } from "../shape.ts";
import { MAX_ANSWER_LENGTH, readFormAnswers } from "./form-answers.ts";
import type { FormPrompt, Prompt, PromptOption, PromptReply } from "./kinds.ts";

export type ReadReply = { reply: PromptReply; problem?: undefined } | { reply?: undefined; problem: string };

const MAX_ISSUES = 10;

function readFormReply({ form }: FormPrompt, { answers: given, mode = "submit" }: Record<string, unknown>): ReadReply {
  if (mode !== "submit" && mode !== "elaborate") return { problem: 'mode must be "submit" or "elaborate"' };
  const { answers, issues } = readFormAnswers(form, given);
  const lines = issues.slice(0, MAX_ISSUES).map(({ path, message }) => `${path} ${message}`);
  return lines.length > 0 ? { problem: lines.join("\n") } : { reply: { answers, mode } };
}

function readOptionReply({ value, input }: PromptOption, given: unknown): ReadReply {
  if (!input) return given === undefined ? { reply: { value } } : { problem: "that option takes no text" };
  const text = given ?? input.initial ?? "";
  if (typeof text !== "string" || text.length > MAX_ANSWER_LENGTH)
    return { problem: `text must be text of up to ${MAX_ANSWER_LENGTH} characters` };
  return input.required && !isText(text) ? { problem: "that option needs text" } : { reply: { value, text } };
}

/** Checks what a surface sent. Gives a clean copy with the defaults filled in, or why it does not answer the prompt. */
export function readReply(prompt: Prompt, given: unknown): ReadReply {
  if (!isRecord(given)) return { problem: "the reply must be an object" };
  const { cancelled = false, confirmed, value } = given;
  if (cancelled === true) return { reply: { cancelled } };
  if (cancelled !== false) return { problem: "cancelled must be true or false" };
  switch (prompt.kind) {
    case "form":
      return readFormReply(prompt, given);
    case "confirmation":
      return typeof confirmed === "boolean" ? { reply: { confirmed } } : { problem: "confirmed must be true or false" };
    case "choice":
    case "approval": {
      const option = prompt.options.find((one) => one.value === value);
      return option
        ? readOptionReply(option, given.text)
        : { problem: "value must be that of one of the prompt's options" };
    }
  }
}
