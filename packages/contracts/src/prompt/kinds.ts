// What can be asked, and what each kind takes as an answer. All of it is plain JSON.
import type { AskForm, AskInput } from "../ask.ts";
import type { FileChange } from "../changes.ts";

export interface PromptOption {
  /** Unique within the prompt. */
  value: string;
  label: string;
  description?: string;
  /** The heading that it stands under. */
  group?: string;
  /** A few characters beside the label, such as a price. */
  hint?: string;
  /** The state of what it switches. A surface draws a checkbox. */
  checked?: boolean | "mixed";
  /** Text that goes with the option, such as a rule to edit or the reason for a denial. */
  input?: {
    label: string;
    initial?: string;
    required?: boolean;
    /** Every character counts, as in a rule, so a keyboard must not correct it. Default: false. */
    exact?: boolean;
  };
}

export interface ApprovalOption extends PromptOption {
  effect: "allow" | "deny";
  /** How long the decision holds. Default: for this once. */
  remember?: "session" | "always";
}

export interface PromptPreview {
  /** `diff` is a unified diff. */
  format: "text" | "command" | "diff";
  text: string;
  /** The text is Markdown, which a surface may draw as such. */
  markdown?: boolean;
  /** The changes that `text` describes. A surface that can draw them does so in its place. */
  files?: FileChange[] | undefined;
}

interface PromptBase {
  /** The tool call that waits for the answer. */
  toolCallId?: string;
  /** The user has just asked for it, as with a menu, so nothing calls them to it. Default: false. */
  requested?: boolean;
  /** When it closes unless the user starts to answer, in milliseconds since 1970. `askUser` sets it from `timeoutMs`. */
  expiresAt?: number;
}

interface TitledPrompt extends PromptBase {
  title: string;
  /** Plain text. */
  message?: string;
  /** What the user decides about. A surface shows all of it. */
  preview?: PromptPreview;
}

export interface FormPrompt extends PromptBase {
  kind: "form";
  form: AskForm;
  /** Earlier answers to fill in, by question id. */
  answers?: Record<string, AskInput>;
}

export interface ChoicePrompt extends TitledPrompt {
  kind: "choice";
  options: PromptOption[];
}

export interface ConfirmationPrompt extends TitledPrompt {
  kind: "confirmation";
  /** What a yes does, such as "run", for a surface that names its button. */
  confirmLabel?: string;
  /** Answers beside yes and no. A surface that has only those two leaves them out. */
  alternatives?: Pick<PromptOption, "value" | "label">[];
}

export interface ApprovalPrompt extends TitledPrompt {
  kind: "approval";
  options: ApprovalOption[];
}

export type Prompt = FormPrompt | ChoicePrompt | ConfirmationPrompt | ApprovalPrompt;

export interface PromptAnswers {
  /** `answers` is by question id. `mode` defaults to `submit`. */
  form: { answers: Record<string, AskInput>; mode?: "submit" | "elaborate" };
  /** `value` is that of an alternative, and comes with `confirmed: false`. */
  confirmation: { confirmed: boolean; value?: string };
  /** `text` is for an option with an `input`, and defaults to its `initial`. */
  choice: { value: string; text?: string };
  approval: { value: string; text?: string };
}

export type PromptAnswer<Asked extends Prompt = Prompt> = PromptAnswers[Asked["kind"]];

/** What a surface sends back: an answer, or that the user dismissed the prompt, with a form's `unsent` answers. */
export type PromptReply<Asked extends Prompt = Prompt> =
  | PromptAnswer<Asked>
  | { cancelled: true; unsent?: Record<string, AskInput> };
