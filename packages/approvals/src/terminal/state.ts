import type { ApprovalPrompt, PromptAnswer, PromptReply } from "@pi-consort/contracts/prompt";

/** What stays the same while a prompt is open. */
export interface Question {
  prompt: ApprovalPrompt;
  /** Gives the reason to refuse an answer. */
  validate: (answer: PromptAnswer<ApprovalPrompt>) => string | undefined;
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
  /** The option under the cursor. None while the user is typing, so that Enter has nothing to choose. */
  cursor: number | undefined;
  /** Whether the input of the option under the cursor is open. */
  editing: boolean;
  /** Why the last answer was refused. */
  problem: string | undefined;
  /** The editor's text, with what was typed for it since. */
  draft: string;
  /** Enter was pressed while typing. It becomes a line break only if more text follows. */
  lineEnded: boolean;
  /** When the user can have noticed the prompt. Infinity until it is drawn. */
  noticedAt: number;
  /** Before this time, Enter is taken for a held or doubled one. */
  enterCountsAt: number;
  viewport: Viewport;
  /** How many lines have been on screen, from the first and with no gap. Infinity once all have. */
  linesSeen: number;
  reply: PromptReply<ApprovalPrompt> | undefined;
}

export type Action =
  | { type: "focus" }
  | { type: "drawn"; viewport: Viewport }
  /** Text for the draft. It is empty for an editor's key that adds none. */
  | { type: "type"; text: string }
  | { type: "backspace" }
  | { type: "move"; by: 1 | -1 }
  | { type: "scroll"; lines: number }
  /** `text` is what the open input holds. */
  | { type: "enter"; text?: string }
  | { type: "click"; option: number }
  /** A key went to the open input. */
  | { type: "edit" }
  | { type: "escape" };

/** A draft counts as typing, since the next key may be the Enter that was to send it. */
export function createState(draft: string): ApprovalState {
  return {
    cursor: draft === "" ? 0 : undefined,
    editing: false,
    problem: undefined,
    draft,
    lineEnded: false,
    noticedAt: Infinity,
    enterCountsAt: Infinity,
    viewport: { top: 0, height: 0, total: 0, width: 0 },
    linesSeen: 0,
    reply: undefined,
  };
}

/** Whether the option under the cursor would allow text that has not been on screen. A diff may go unread. */
export function mustReadOn({ cursor, linesSeen }: ApprovalState, { options, preview }: ApprovalPrompt): boolean {
  const allows = cursor !== undefined && options[cursor]?.effect === "allow";
  return allows && preview?.format !== "diff" && linesSeen !== Infinity;
}

export function clampTop(top: number, { height, total }: Pick<Viewport, "height" | "total">): number {
  return Math.max(0, Math.min(top, total - height));
}
