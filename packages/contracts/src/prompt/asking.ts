// What an extension gives `askUser`, and what it gets back.
import type { PromptDialogs } from "./dialogs.ts";
import type { Prompt, PromptAnswer, PromptReply } from "./kinds.ts";

/** The surface's name when the user replied in the asker's own view or in Pi's dialogs. */
export const PI_SURFACE = "pi";

/** The part of `ctx` that prompts need. */
export interface PromptContext {
  hasUI: boolean;
  ui: PromptDialogs;
  signal?: AbortSignal | undefined;
}

export type PromptOutcome<Asked extends Prompt = Prompt> =
  | { status: "answered"; answer: PromptAnswer<Asked>; surface: string }
  | { status: "cancelled"; surface: string }
  | { status: "aborted" | "shutdown" | "no_ui"; timedOut?: true }
  | { status: "failed"; error: unknown };

/** What a view needs to show an open prompt. */
export interface PromptView<Asked extends Prompt = Prompt> {
  /** It has `expiresAt` while its timeout runs, and a form's valid answers after a refusal. */
  prompt: Asked;
  /** Says that the user has started to answer, which stops the timeout. */
  answering: () => void;
}

export interface AskUserOptions<Asked extends Prompt = Prompt> {
  /** Closes the prompt. So do `ctx.signal` and the session's end. */
  signal?: AbortSignal | undefined;
  /** Closes it as `aborted`, with `timedOut`, if nobody starts to answer this long after it opens. Default: never. */
  timeoutMs?: number | undefined;
  /** Your own view, through `ctx.ui`. It must close when `signal` aborts. Default: Pi's dialogs. */
  show?(signal: AbortSignal, view: PromptView<Asked>): Promise<PromptReply<Asked>>;
  /** Gives the reason to refuse an answer that has the right shape. The prompt then stays open. */
  validate?(answer: PromptAnswer<Asked>): string | undefined;
  /** The prompt's turn has come, and someone can be asked. */
  onOpen?(id: string): void;
  /** Follows `onOpen` exactly once: before the next prompt opens, and on shutdown while `pi` still works. */
  onClose?(outcome: PromptOutcome<Asked>): void;
}
