import type { ControlState } from "../../../protocol/control.ts";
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

/** By a Pi's id, the reports that it had made when this page last answered one of its prompts. */
const reportsAtAnswer = new Map<string, ControlState["reports"]>();
const latestReports = new Map<string, ControlState["reports"]>();

export function noteAnswer(piId: string): void {
  reportsAtAnswer.set(piId, latestReports.get(piId) ?? []);
}

/** A message that a command gives back, as `/rewind` does, goes only to the page that answered the command. */
export function takeReturnedMessage(piId: string, reports: ControlState["reports"]): void {
  latestReports.set(piId, reports);
  const known = reportsAtAnswer.get(piId);
  const next = known && reports.find(({ id }) => !known.some((one) => one.id === id));
  if (next) reportsAtAnswer.delete(piId);
  if (next?.draft) addToDraft(piId, { text: next.draft, imageIds: [] });
}

/** A restarted Pi has a new id, so the drafts for Pis that have ended move to the one that is opened next. */
export function adoptDrafts(piId: string, hasEnded: (id: string) => boolean): void {
  for (const id of drafts.ids().filter((one) => one !== piId && hasEnded(one))) {
    addToDraft(piId, readDraft(id));
    drafts.set(id, undefined);
  }
}
