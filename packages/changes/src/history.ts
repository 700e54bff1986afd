// What a branch's entries say of its changes. The steps themselves are in the store, under each entry's `list`.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { ChangesTurn } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { shortLine } from "@pi-consort/session-model/text";
import { CALL_FILES_ENTRY } from "@pi-consort/session-model/records";
import { RESTORE_ENTRY, RESTORED_ENTRY } from "./entry-types.ts";

/** Files that we changed ourselves. A `move` brings them to another point of the session's tree. */
export interface Restore {
  id: string;
  kind: "undo" | "revert" | "move" | "redo";
  list: string;
  turn?: string | undefined;
  /** The restore that a redo reverses. */
  of?: string | undefined;
  /** For a revert of what changed while a command ran, that command. It takes back none of the turn's own work. */
  during?: string | undefined;
  /** Marks a record that moved the files to another branch, or back. That is no change which the branch has made. */
  isNavigation?: boolean | undefined;
}

/** A call that may have changed files, and could not be recorded. */
export interface Gap {
  /** The command, or the tool's name. */
  label: string;
  reason: string;
}

interface Turn extends ChangesTurn {
  gaps: Gap[];
  /** Its calls, and what the user has reverted of them. */
  records: { list: string }[];
}

export interface History {
  turns: Turn[];
  /** What `/redo` can reverse, the latest last. */
  reversible: Restore[];
  unfinished: Restore | undefined;
  /** All that the branch did to the files, in order. */
  records: { list: string }[];
}

const textOr = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

function readPrompt(entry: SessionEntry): string | undefined {
  if (entry.type !== "message" || entry.message.role !== "user") return undefined;
  const { content } = entry.message;
  return typeof content === "string" ? content : content.find((block) => block.type === "text")?.text;
}

function readRestore({ id, kind, turn, of, isNavigation }: Record<string, unknown>, list: string): Restore | undefined {
  if (typeof id !== "string" || (kind !== "undo" && kind !== "revert" && kind !== "move" && kind !== "redo"))
    return undefined;
  return { id, kind, list, turn: textOr(turn), of: textOr(of), isNavigation: isNavigation === true };
}

/** Leaves out what was recorded in another folder, as before a fork into this one. */
export function readHistory(entries: readonly SessionEntry[], root: string): History {
  const turns = new Map<string | undefined, Turn>();
  const restores = new Map<unknown, Restore>();
  const history: History = { turns: [], reversible: [], unfinished: undefined, records: [] };
  let prompt = "";

  function findTurn(id: string): Turn {
    const number = turns.size + 1;
    const turn = turns.get(id) ?? { id, number, prompt: shortLine(prompt, 80), isUndone: false, records: [], gaps: [] };
    turns.set(id, turn);
    return turn;
  }

  function addRestore(restore: Restore): void {
    const reversed = restores.get(restore.of);
    const { kind, turn: turnId } = reversed ?? restore;
    const turn = turns.get(turnId);
    if (turn && kind === "undo") turn.isUndone = !reversed;
    if (turn && kind === "revert")
      turn.records = reversed ? turn.records.filter((one) => one !== reversed) : [...turn.records, restore];
    history.reversible =
      restore.kind === "redo" ? history.reversible.filter((one) => one !== reversed) : [...history.reversible, restore];
    if (!restore.isNavigation) history.records.push(restore);
    restores.set(restore.id, (history.unfinished = restore));
  }

  for (const entry of entries) {
    prompt = readPrompt(entry) ?? prompt;
    if (entry.type !== "custom" || !isRecord(entry.data) || entry.data.root !== root) continue;
    const { data, customType } = entry;
    const { list, turn: id, gap } = data;
    if (customType === CALL_FILES_ENTRY && typeof id === "string" && isRecord(gap))
      findTurn(id).gaps.push({ label: String(gap.label), reason: String(gap.reason) });
    if (typeof list !== "string" || !/^[\da-f]{40}$/.test(list)) continue;
    if (customType === CALL_FILES_ENTRY && typeof id === "string") {
      findTurn(id).records.push({ list });
      history.records.push({ list });
    } else if (customType === RESTORE_ENTRY) {
      const restore = readRestore(data, list);
      if (restore) addRestore(restore);
    } else if (customType === RESTORED_ENTRY) {
      const restore = restores.get(data.id);
      if (restore) restore.list = list;
      if (restore === history.unfinished) history.unfinished = undefined;
    }
  }
  return { ...history, turns: [...turns.values()] };
}

export const listsOf = (records: readonly { list: string }[]): string[] => records.map(({ list }) => list);
