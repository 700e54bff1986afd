import type { RpcExtensionUIRequest } from "@earendil-works/pi-coding-agent";
import { askInSteps, type AskStep, type Prompt, type PromptReply } from "@pi-consort/contracts/prompt";
import { LINK } from "../link.ts";
import { namesSecret } from "./secrets.ts";

export type Dialog = Extract<RpcExtensionUIRequest, { method: "select" | "confirm" | "input" | "editor" }>;
export type Answer = { value: string } | { confirmed: boolean } | { cancelled: true };
export const CANCELLED: Answer = { cancelled: true };

/** The companion sends a whole prompt as an input dialog, and takes the reply as its text. */
export const readPromptIn = (dialog: Dialog): Prompt | undefined =>
  dialog.method === "input" && dialog.title === LINK ? (JSON.parse(dialog.placeholder ?? "") as Prompt) : undefined;

export const asAnswer = (reply: PromptReply): Answer => ({ value: JSON.stringify(reply) });

export function asksForSecret(dialog: Dialog, prompt: Prompt | undefined): boolean {
  if (prompt?.kind === "form")
    return prompt.form.questions.some((one) => one.options.length === 0 && namesSecret(one.prompt));
  if (prompt) return prompt.kind === "choice" && prompt.options.some(({ input }) => namesSecret(input?.label ?? ""));
  if (dialog.method === "input") return namesSecret(`${dialog.title}\n${dialog.placeholder ?? ""}`);
  return dialog.method === "editor" && namesSecret(dialog.title);
}

export async function askDialogInSteps(ask: AskStep, dialog: Dialog): Promise<Answer> {
  const { title } = dialog;
  // The replies to these two prompts are those of Pi's dialogs.
  if (dialog.method === "confirm")
    return askInSteps(ask, { kind: "confirmation", title, message: dialog.message }) as Promise<Answer>;
  if (dialog.method === "select") {
    const options = dialog.options.map((label) => ({ label, value: label }));
    return askInSteps(ask, { kind: "choice", title, options }) as Promise<Answer>;
  }
  const [hint, typed = ""] = dialog.method === "input" ? [dialog.placeholder] : [undefined, dialog.prefill];
  const skipping = typed ? "keep that text" : "leave it empty";
  const answer = await ask({ text: [title, hint], options: [], takesText: true, typed, skipping });
  return answer === "cancelled" ? CANCELLED : { value: answer === "skipped" ? typed : (answer.text ?? "") };
}
