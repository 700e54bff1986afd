import { Stored } from "../../stored.ts";

export interface Draft {
  text: string;
  imageIds: string[];
}

/** By the id of their Pi. */
export const drafts = new Stored<Draft>("draft");

export const readDraft = (piId: string): Draft => drafts.get(piId) ?? { text: "", imageIds: [] };

export const isBlank = ({ text, imageIds }: Draft): boolean => text.trim() === "" && imageIds.length === 0;

export function changeDraft(piId: string, change: Partial<Draft>): void {
  const draft = { ...readDraft(piId), ...change };
  drafts.set(piId, draft.text === "" && draft.imageIds.length === 0 ? undefined : draft);
}

export function addToDraft(piId: string, added: Draft): void {
  const { text, imageIds } = readDraft(piId);
  changeDraft(piId, {
    text: [text, added.text].filter(Boolean).join("\n\n"),
    imageIds: [...imageIds, ...added.imageIds],
  });
}

/** A restarted Pi has a new id, so the drafts for Pis that have ended move to the one that is opened next. */
export function adoptDrafts(piId: string, hasEnded: (id: string) => boolean): void {
  for (const id of drafts.ids().filter((one) => one !== piId && hasEnded(one))) {
    addToDraft(piId, readDraft(id));
    drafts.set(id, undefined);
  }
}
