import type { LineComment } from "@pi-consort/contracts";
import { createId, Stored } from "../../stored.ts";

export type CommentPlace = Omit<LineComment, "comment">;

interface CommentDraft {
  /** Of the action that sends them. It lasts as long as they are unchanged, so that sending twice does it once. */
  actionId: string;
  comments: LineComment[];
}

/** By the id of their session. */
export const commentDrafts = new Stored<CommentDraft>("comments");

export const readComments = (sessionId: string): LineComment[] => commentDrafts.get(sessionId)?.comments ?? [];

export function writeComments(sessionId: string, comments: LineComment[]): void {
  commentDrafts.set(sessionId, comments.length > 0 ? { actionId: createId(), comments } : undefined);
}

/** The text is part of it, since another turn can have another line at this number. */
export const keyOfPlace = ({ path, line, isRemoved, lineText }: CommentPlace): string =>
  JSON.stringify([path, line, Boolean(isRemoved), lineText]);

/** Empty text removes the comment. */
export function setComment(sessionId: string, place: CommentPlace, comment: string): void {
  const comments = readComments(sessionId);
  const at = comments.findIndex((one) => keyOfPlace(one) === keyOfPlace(place));
  const added = comment === "" ? [] : [{ ...place, comment }];
  writeComments(sessionId, at < 0 ? [...comments, ...added] : comments.toSpliced(at, 1, ...added));
}
