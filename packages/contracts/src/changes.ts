import { isOptional, isRecord, isText } from "./shape.ts";

/** Lists what the session's turns changed, comments on it, or takes it back. */
export const CHANGES_CHANNEL = "pi-consort:changes";

export interface ChangedFile {
  /** From the session's folder. Absolute for a file outside the project. */
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The old path of a renamed file. */
  from?: string | undefined;
  /** Lines. */
  added: number;
  removed: number;
  /** What the counts don't say, such as `binary`, `link` or `mode 644 → 755`. */
  note?: string | undefined;
}

export interface ChangesTurn {
  id: string;
  /** Among the branch's turns that changed files, from 1. */
  number: number;
  /** The start of the user's message. */
  prompt: string;
  isUndone: boolean;
}

export interface LineComment {
  path: string;
  line: number;
  /** The line was removed, so its number is the one in the old file. */
  isRemoved?: boolean | undefined;
  lineText: string;
  comment: string;
}

/** `turn` is a turn's id. Without it, the whole session is meant. `hunk` counts from 0. */
export type ChangesAction =
  | { action: "turns" | "undo" | "redo" }
  | { action: "files"; turn?: string | undefined }
  | { action: "revert"; turn?: string | undefined; path: string; hunk?: number | undefined }
  | { action: "comment"; comments: LineComment[] };

export interface ChangesResult {
  /** False if nothing was done. */
  ok: boolean;
  /** What was done, or why not, for the user. */
  text?: string;
  turns?: ChangesTurn[];
  /** Each with the hunks of a unified diff. */
  files?: (ChangedFile & { patch: string })[];
}

export type ChangesRequest = ChangesAction & { done(result: ChangesResult): void };

function isLineComment(value: unknown): boolean {
  if (!isRecord(value) || !isText(value.path) || !isText(value.comment)) return false;
  return Number.isInteger(value.line) && typeof value.lineText === "string" && isOptional(value.isRemoved, "boolean");
}

export function isChangesRequest(value: unknown): value is ChangesRequest {
  if (!isRecord(value) || typeof value.done !== "function" || !isOptional(value.turn, "string")) return false;
  const { action, path, hunk, comments } = value;
  if (action === "revert") return isText(path) && (hunk === undefined || Number.isInteger(hunk));
  if (action === "comment") return Array.isArray(comments) && comments.length > 0 && comments.every(isLineComment);
  return action === "turns" || action === "files" || action === "undo" || action === "redo";
}

export function isChangesResult(value: unknown): value is ChangesResult {
  return isRecord(value) && typeof value.ok === "boolean";
}
