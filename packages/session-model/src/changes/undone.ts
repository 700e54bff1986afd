// Which turns are undone, as a branch's entries say.
import { asText } from "../content.ts";
import { isRecord } from "../record.ts";
import { CALL_FILES_ENTRY, RESTORE_ENTRY, RESTORE_MESSAGE, RESTORED_ENTRY } from "../records.ts";

type Fields = Record<string, unknown>;

/** How a summary or a list of files reads once it is undone, and how a call's outcome does. */
export const markSummary = (text: string, isUndone: boolean): string => (isUndone ? `Undone: ${text}` : text);
export const markOutcome = (text: string, isUndone: boolean | undefined): string =>
  isUndone ? `${text} (undone)` : text;

/** Takes a branch's entries in order. */
export class UndoneTurns {
  private readonly ids = new Set<unknown>();
  private readonly restores = new Map<unknown, Fields>();
  /** The restore that has just ended, if its entry does not say which turns it undid. */
  private unexplained: Fields | undefined;
  private lastTurn: string | undefined;

  has(turn: string | undefined): boolean {
    return this.ids.has(turn);
  }

  /** The turn of the entry that was just read. A summary from version 0.2.0 does not name its own. */
  turnOf({ turn }: Fields): string | undefined {
    return typeof turn === "string" ? turn : this.lastTurn;
  }

  /** Gives the turns that the entry undoes or redoes. */
  read(entry: unknown): string[] {
    if (!isRecord(entry)) return [];
    const { type, customType, data, content } = entry;
    const { unexplained } = this;
    this.unexplained = undefined;
    if (unexplained && customType === RESTORE_MESSAGE) return this.readOldRestore(unexplained, asText(content));
    if (type !== "custom" || !isRecord(data)) return [];
    if (customType === CALL_FILES_ENTRY) this.lastTurn = this.turnOf(data);
    if (customType === RESTORE_ENTRY) this.restores.set(data.id, data);
    if (customType !== RESTORED_ENTRY) return [];
    if (!data.undone && !data.redone) this.unexplained = this.restores.get(data.id);
    return [...this.mark(data.undone, true), ...this.mark(data.redone, false)];
  }

  /** In version 0.2.0, only the message to the model that follows a restore shows whether it changed anything. */
  private readOldRestore(restore: Fields, message: string): string[] {
    const reversed = restore.kind === "redo" ? this.restores.get(restore.of) : undefined;
    const { kind, turn } = reversed ?? restore;
    if (kind !== "undo") return [];
    return this.mark([turn], !reversed && !message.endsWith(":\nnothing"));
  }

  private mark(turns: unknown, isUndone: boolean): string[] {
    const given = Array.isArray(turns) ? turns.filter((turn) => typeof turn === "string") : [];
    const changed = given.filter((turn) => this.has(turn) !== isUndone);
    for (const turn of changed) this.ids[isUndone ? "add" : "delete"](turn);
    return changed;
  }
}
