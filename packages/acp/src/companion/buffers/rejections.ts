// An editor lets the user reject an edit long after it was made, and tells nobody. So the files are looked at again.
import { readFileState } from "@pi-consort/kit/calls/file-state";
import { findFates } from "@pi-consort/session-model/changes/passages";
import type { Verdict } from "../../link.ts";

export const MAX_WATCHED = 200;

type Word = "rejected" | "taken back";

export interface Edit {
  toolCallId: string;
  path: string;
  before: string;
  after: string;
}

interface WatchedEdit extends Edit {
  /** How many of its passages were reverted at the last look. */
  reverted: number;
  /** The file after each of Pi's later edits. */
  rewrites: string[];
}

export interface Rejection extends Pick<Edit, "toolCallId" | "path"> {
  verdict: Verdict;
  /** The whole file is as it was just before or just after the edit. */
  isExact: boolean;
}

/** Null for a file that is gone. */
export function readText(path: string): string | null | undefined {
  const state = readFileState(path);
  return state === "absent" ? null : state === "uncompared" ? undefined : state.text;
}

export class Rejections {
  /** The oldest first. */
  private edits: WatchedEdit[] = [];
  /** Each file as it was at the last look. */
  private readonly texts = new Map<string, string | null | undefined>();

  /** For the edits of a session that is loaded. What has become of them until now is no news. */
  resume(edits: Edit[]): void {
    this.edits = edits.map((edit, at) => {
      const rewrites = edits.slice(at + 1).flatMap(({ path, after }) => (path === edit.path ? after : []));
      return { ...edit, reverted: 0, rewrites };
    });
    for (const { path } of edits) if (!this.texts.has(path)) this.look(path, "rejected");
  }

  /** For an edit that the editor has just saved. */
  watch(path: string, toolCallId: string, before = ""): void {
    const after = readText(path);
    if (typeof after !== "string") return;
    this.noteOwn(path);
    this.edits = [...this.edits, { toolCallId, path, before, after, reverted: 0, rewrites: [] }].slice(-MAX_WATCHED);
    for (const known of this.texts.keys())
      if (!this.edits.some((edit) => edit.path === known)) this.texts.delete(known);
  }

  find(toolCallId: string): Edit | undefined {
    return this.edits.findLast((edit) => edit.toolCallId === toolCallId);
  }

  /** For a file that Pi has just written. An edit that takes an earlier one back is no rejection. */
  noteOwn(path: string): void {
    const text = readText(path);
    if (typeof text === "string") for (const edit of this.edits) if (edit.path === path) edit.rewrites.push(text);
    this.look(path, "rejected");
  }

  /** Gives the edits that went, or came back, since the last look. `word` is for those that went. */
  take(word: Word): Rejection[] {
    return [...this.texts.keys()].flatMap((path) => this.look(path, word));
  }

  private look(path: string, word: Word): Rejection[] {
    const [last, text] = [this.texts.get(path), readText(path)];
    this.texts.set(path, text);
    if (text === undefined || text === last) return [];
    // An edit on top of a rejected one is gone with it, though its own old lines are not back.
    const earlier: string[] = [];
    return this.edits.flatMap((edit): Rejection[] => {
      if (edit.path !== path) return [];
      const fates = findFates(edit.before, edit.after, text ?? "", earlier, edit.rewrites);
      const reverted = fates.filter((fate) => fate === "reverted").length;
      if (reverted > 0) earlier.push(edit.before);
      // Lines that the user has rewritten after a rejection are not Pi's again.
      if (reverted === edit.reverted || (reverted < edit.reverted && fates.includes("gone"))) return [];
      edit.reverted = reverted;
      const went: Verdict = reverted < fates.length ? `partly ${word}` : word;
      const verdict = text === null ? "file is gone" : reverted === 0 ? "restored" : went;
      return [{ toolCallId: edit.toolCallId, path, verdict, isExact: text === edit.before || text === edit.after }];
    });
  }
}
