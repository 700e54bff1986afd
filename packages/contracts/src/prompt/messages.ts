import { isRecord, isText } from "../shape.ts";
import type { Prompt } from "./kinds.ts";

/** Whatever waits for the user, as plain messages between the extension that asks and the surfaces that show it. */
export const PROMPT_CHANNEL = "pi-consort:prompt";
/** Asks whether an extension already rings the bell for prompts, so that only one does. */
export const BELL_CHANNEL = "pi-consort:bell";

/** `cancelled` is the user's doing. `no_ui` means that nobody could be asked. */
export type PromptStatus = "answered" | "cancelled" | "aborted" | "shutdown" | "no_ui" | "failed";

export type PromptMessage =
  /** Asker: a new prompt wants its turn. Every prompt that has not closed replies `ahead`, with its own id. */
  | { type: "queue" | "ahead"; id: string }
  /** Asker: show this. It is sent again after each `attach`. */
  | { type: "open"; id: string; prompt: Prompt }
  /** Asker: I have only Pi's plain dialogs for this open prompt. An extension with a better view replies `shown`. */
  | { type: "draw"; id: string; prompt: Prompt }
  /** Asker: that answer is not valid, and the prompt stays open. */
  | { type: "refused"; id: string; surface: string; reason: string }
  /** Asker: the prompt is over. `surface` is where the user answered or cancelled. */
  | { type: "close"; id: string; status: PromptStatus; surface?: string }
  /** Surface: I am new, so send the open prompt again. */
  | { type: "attach" }
  /**
   * Surface: I show it. With `usesPiUi`, through `ctx.ui`, so the asker shows nothing there itself.
   * With `hasUser`, the user last acted here, so nobody at the terminal has asked for the prompt.
   */
  | { type: "shown"; id: string; surface: string; usesPiUi?: boolean; hasUser?: boolean }
  /** Surface: I no longer show it. */
  | { type: "declined"; id: string; surface: string }
  /** Surface: the user has started to answer, so the prompt must not time out. */
  | { type: "answering"; id: string; surface: string }
  /** Surface: the user's reply, which the asker checks. */
  | { type: "answer"; id: string; surface: string; answer: unknown };

/** Checks the envelope. `findPromptProblem` and `readReply`, in `@pi-consort/contracts/prompt`, check what is in it. */
export function isPromptMessage(value: unknown): value is PromptMessage {
  if (!isRecord(value)) return false;
  const { type, id, surface } = value;
  if (type === "attach") return true;
  if (!isText(id)) return false;
  if (type === "open" || type === "draw") return isRecord(value.prompt);
  if (type === "close") return isText(value.status);
  if (type === "refused") return isText(surface) && isText(value.reason);
  if (type === "shown" || type === "declined" || type === "answering" || type === "answer") return isText(surface);
  return type === "queue" || type === "ahead";
}
