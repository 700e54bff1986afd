import type { ChangesTurn, FileChange, LineComment } from "@pi-consort/contracts";
import type { PatchLine } from "@pi-consort/session-model/changes/patch";
import { isCommentOn } from "../review/comments.ts";
import type { FileKey, Outcome } from "../review/review.ts";
import type { DiffRow, Size } from "./layout.ts";
import type { Scroll } from "./scroll.ts";

export interface OpenDiff {
  file: FileChange;
  lines: readonly PatchLine[];
  /** The lines and their comments, wrapped to the screen. */
  rows: readonly DiffRow[];
  scroll: Scroll;
}

/** What waits for a yes or a no. */
export type Question = { type: "revert"; file: FileKey; hunk: number | undefined } | { type: "discard" };

export interface ReviewState {
  size: Size;
  turns: readonly ChangesTurn[];
  /** Undefined for the whole session. */
  turn: string | undefined;
  files: readonly FileChange[];
  /** Why the files could not be loaded. */
  problem: string | undefined;
  list: Scroll;
  /** Shown in place of the list. */
  diff: OpenDiff | undefined;
  comments: readonly LineComment[];
  /** The line whose comment is being typed. */
  commenting: PatchLine | undefined;
  question: Question | undefined;
  waitingFor: "files" | "revert" | undefined;
  /** Shown until the next key. */
  outcome: Outcome | undefined;
  /** Where not all hints fit, they take turns. */
  hintPage: number;
}

/** What the user does. */
export type Command =
  | { type: "move" | "scroll"; rows: number }
  | { type: "page" | "turn" | "file" | "hunk"; by: 1 | -1 }
  | { type: "click"; row: number }
  | { type: "wholeSession" | "open" | "back" | "close" | "send" | "moreHints" }
  | { type: "comment" | "removeComment" | "discardComments" }
  | { type: "saveComment" }
  | { type: "revertHunk" | "revertFile" | "yes" };

export type Action =
  | Exclude<Command, { type: "saveComment" }>
  | { type: "commented"; text: string }
  | { type: "resize"; size: Size }
  | { type: "loaded"; turns: readonly ChangesTurn[]; files: readonly FileChange[]; problem?: string }
  | { type: "reverted"; outcome: Outcome };

type Effect =
  | { type: "load" }
  | { type: "revert"; file: FileKey; hunk: number | undefined }
  | { type: "close"; sends: boolean };

export interface Step {
  state: ReviewState;
  effect?: Effect;
}

export function createState(start: Pick<ReviewState, "size" | "turns" | "turn" | "comments">): ReviewState {
  return {
    ...start,
    files: [],
    problem: undefined,
    list: { cursor: 0, top: 0 },
    diff: undefined,
    commenting: undefined,
    question: undefined,
    waitingFor: "files",
    outcome: undefined,
    hintPage: 0,
  };
}

export function lineAtCursor({ diff }: ReviewState): PatchLine | undefined {
  return diff?.rows[diff.scroll.cursor]?.line;
}

export function commentAtCursor(state: ReviewState): string | undefined {
  const [path, line] = [state.diff?.file.path, lineAtCursor(state)];
  if (path === undefined || !line) return undefined;
  return state.comments.find((comment) => isCommentOn(comment, path, line))?.comment;
}

/** The whole session comes after the last turn. */
export function turnPosition({ turns, turn }: ReviewState): number {
  return turn === undefined ? turns.length : turns.findIndex(({ id }) => id === turn);
}
