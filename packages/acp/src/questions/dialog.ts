import type { RpcExtensionUIRequest } from "@earendil-works/pi-coding-agent";
import type { AskStep, Prompt, PromptReply } from "@pi-consort/contracts/prompt";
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
  if (prompt)
    return (
      prompt.kind === "form" && prompt.form.questions.some((one) => one.options.length === 0 && namesSecret(one.prompt))
    );
  if (dialog.method === "input") return namesSecret(`${dialog.title}\n${dialog.placeholder ?? ""}`);
  return dialog.method === "editor" && namesSecret(dialog.title);
}

export async function askDialogInSteps(ask: AskStep, dialog: Dialog): Promise<Answer> {
  const { title } = dialog;
  if (dialog.method === "confirm" || dialog.method === "select") {
    const isConfirm = dialog.method === "confirm";
    const labels = isConfirm ? ["Yes", "No"] : dialog.options;
    const answer = await ask({
      text: [title, isConfirm ? dialog.message : ""],
      options: labels.map((label) => ({ label })),
    });
    const value = typeof answer === "object" ? labels[answer.chosen?.[0] ?? -1] : undefined;
    return value === undefined ? CANCELLED : isConfirm ? { confirmed: value === "Yes" } : { value };
  }
  const [hint, typed = ""] = dialog.method === "input" ? [dialog.placeholder] : [undefined, dialog.prefill];
  const skipping = typed ? "keep that text" : "leave it empty";
  const answer = await ask({ text: [title, hint], options: [], takesText: true, typed, skipping });
  return answer === "cancelled" ? CANCELLED : { value: answer === "skipped" ? typed : (answer.text ?? "") };
}
