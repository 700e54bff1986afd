import { isOptional, isRecord } from "./shape.ts";

/** A form is about to open. */
export const ASK_STARTED_CHANNEL = "ask:started";
/** That form has closed, in whatever way. */
export const ASK_COMPLETED_CHANNEL = "ask:completed";
/** Offers other extensions the showing of a form. */
export const ASK_PRESENT_CHANNEL = "pi-consort:ask-present";

/** `ask_user`; `/answer`; or `/answer:again` and `/ask:replay`. */
export type AskSource = "tool" | "answer" | "replay";

export interface AskStarted {
  source: AskSource;
  title?: string;
  questionCount: number;
}

export interface AskOption {
  value: string;
  label: string;
  description?: string;
  /** Markdown. */
  preview?: string;
}

export interface AskQuestion {
  id: string;
  label: string;
  prompt: string;
  /** `preview` is a single choice whose options all have one. */
  type: "single" | "multi" | "preview";
  /** A hint, which blocks nothing. */
  required?: boolean;
  /** Empty for an open question. */
  options: AskOption[];
}

export interface AskForm {
  title?: string;
  questions: AskQuestion[];
}

export interface AskAnswer {
  /** The chosen options, then any typed text. */
  values: string[];
  labels: string[];
  /** Of the chosen options, from 1. */
  indices: number[];
  customText?: string;
  note?: string;
  /** By option value, for chosen options. */
  optionNotes?: Record<string, string>;
}

export interface AskIssue {
  path: string;
  message: string;
}

/** One note that the user wants addressed. */
export interface AskElaborationItem {
  target: { kind: "question" } | { kind: "option"; optionValue: string };
  question: AskQuestion;
  option?: AskOption;
  selected?: boolean;
  answered: boolean;
  answer?: AskAnswer;
  note: string;
}

export interface AskResult {
  title?: string;
  cancelled: boolean;
  /** Set when it was not the user who cancelled. */
  cancelReason?: "aborted" | "failed" | "no_ui";
  /** The form was shown, and nobody answered in time. `cancelReason` is then `no_ui`. */
  timedOut?: true;
  mode: "submit" | "elaborate";
  questions: Pick<AskQuestion, "id" | "label" | "prompt" | "type">[];
  /** By question id, without the unanswered ones. */
  answers: Record<string, AskAnswer>;
  error?: { kind: "invalid_input"; issues: AskIssue[] };
  continuation?: {
    strategy: "refine_only" | "resume";
    affectedQuestionIds: string[];
    preservedAnswers: Record<string, AskAnswer>;
    questionStates: Record<string, { status: "answered" | "needs_clarification" | "unanswered" }>;
  };
  elaboration?: { instruction: string; nextAction: "clarify" | "clarify_then_reask"; items: AskElaborationItem[] };
}

/** What the user gave for one question. A single choice takes one value or `customText`, not both. */
export interface AskInput {
  /** The values of the chosen options. */
  values?: string[];
  customText?: string;
  note?: string;
  /** By option value. */
  optionNotes?: Record<string, string>;
}

export interface AskReply {
  /** Default: false. */
  cancelled?: boolean;
  /** Default: `submit`. */
  mode?: "submit" | "elaborate";
  /** By question id. */
  answers?: Record<string, AskInput>;
}

export interface AskPresentOffer {
  source: AskSource;
  form: AskForm;
  /** Earlier answers to fill in, by question id. */
  answers: Record<string, AskInput>;
  /** The same form's id on `pi-consort:prompt`. A surface that shows it from there leaves this offer alone. */
  promptId?: string;
  /** Aborts when the form must close. */
  signal: { aborted: boolean; addEventListener(type: "abort", listener: () => void): void };
  /** Call it before the listener's first `await`. `present` gives undefined to pass the form on. */
  claim(present: () => AskReply | undefined | Promise<AskReply | undefined>): void;
}

const isSource = (value: unknown): boolean => value === "tool" || value === "answer" || value === "replay";

export function isAskStarted(value: unknown): value is AskStarted {
  return (
    isRecord(value) &&
    isSource(value.source) &&
    Number.isInteger(value.questionCount) &&
    isOptional(value.title, "string")
  );
}

export function isAskResult(value: unknown): value is AskResult {
  if (!isRecord(value) || (value.mode !== "submit" && value.mode !== "elaborate")) return false;
  return typeof value.cancelled === "boolean" && Array.isArray(value.questions) && isRecord(value.answers);
}

export function isAskPresentOffer(value: unknown): value is AskPresentOffer {
  if (!isRecord(value) || !isSource(value.source) || typeof value.claim !== "function") return false;
  return (
    isRecord(value.form) && Array.isArray(value.form.questions) && isRecord(value.answers) && isRecord(value.signal)
  );
}
