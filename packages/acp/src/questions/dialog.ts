import type { RpcExtensionUIRequest } from "@earendil-works/pi-coding-agent";
import type { Prompt, PromptReply } from "@pi-consort/contracts/prompt";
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
