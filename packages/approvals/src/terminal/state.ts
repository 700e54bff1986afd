import type { ApprovalPrompt, PromptAnswer, PromptReply } from "@pi-consort/contracts/prompt";

/** What stays the same while a prompt is open. */
export interface Question {
  prompt: ApprovalPrompt;
  /** Gives the reason to refuse an answer. */
  validate: (answer: PromptAnswer<ApprovalPrompt>) => string | undefined;
  /** The pause that tells a new Enter from a held one. */
  delayMs: number;
}

/** The lines of the message and the preview that a frame showed. */
export interface Viewport {
  top: number;
  height: number;
  /** All the lines, wrapped to `width`. */
  total: number;
  width: number;
}

export interface ApprovalState {
  /** The option under the cursor. */
  cursor: number;
  /** Whether the input of the option under the cursor is open. */
  editing: boolean;
  /** Why the last answer was refused. */
  problem: string | undefined;
  /** Before this time, Enter is taken for the one that turned a page or opened an input, held or doubled. */
  enterCountsAt: number;
  viewport: Viewport;
  /** How many lines have been on screen, from the first and with no gap. Infinity once all have. */
  linesSeen: number;
  reply: PromptReply<ApprovalPrompt> | undefined;
}

export type Action =
  | { type: "drawn"; viewport: Viewport }
  | { type: "move"; by: 1 | -1 }
  | { type: "scroll"; lines: number }
  /** `text` is what the open input holds. */
  | { type: "enter"; text?: string }
  | { type: "click"; option: number }
  /** A key went to the open input. */
  | { type: "edit" }
  | { type: "escape" };

export function createState(): ApprovalState {
  return {
    cursor: 0,
    editing: false,
    problem: undefined,
    enterCountsAt: 0,
    viewport: { top: 0, height: 0, total: 0, width: 0 },
    linesSeen: 0,
    reply: undefined,
  };
}

/** Whether the option under the cursor would allow text that has not been on screen. A diff may go unread. */
export function mustReadOn({ cursor, linesSeen }: ApprovalState, { options, preview }: ApprovalPrompt): boolean {
  const allows = options[cursor]?.effect === "allow";
  return allows && preview?.format !== "diff" && linesSeen !== Infinity;
}

export function clampTop(top: number, { height, total }: Pick<Viewport, "height" | "total">): number {
  return Math.max(0, Math.min(top, total - height));
}
