// What `/changes` shows and does, whichever surface draws it.
import type { ChangesTurn, FileChange, LineComment } from "@pi-consort/contracts";

/** What came of an action, in a line or two for the user. */
export interface Outcome {
  ok: boolean;
  text: string;
}

/** One file of a list. A path is there once for Pi's own changes, and once for each command that it changed during. */
export type FileKey = Pick<FileChange, "path" | "during">;

/** A `turn` is a turn's id, or undefined for the whole session. */
export interface Review {
  /** The turns that changed files, oldest first. */
  turns(): ChangesTurn[];
  /** Rejects with a message for the user if the record is gone. */
  files(turn: string | undefined): Promise<FileChange[]>;
  /** Takes back a file, or one of its hunks, counted from 0. It does not ask, and `/redo` reverses it. */
  revert(turn: string | undefined, file: FileKey, hunk?: number): Promise<Outcome>;
  /** Sends them to the model as one message. */
  sendComments(comments: readonly LineComment[]): void;
}
