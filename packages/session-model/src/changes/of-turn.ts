import type { ChangedFile } from "@pi-consort/contracts";
import { isRecord } from "../record.ts";
import { count, cut, grouped, oneLine } from "../text.ts";
import { readChangedFiles, readCount } from "./changed-files.ts";

export interface TurnFiles {
  /** Its id on the changes channel. */
  turn?: string | undefined;
  /** The first few. */
  files: ChangedFile[];
  total: number;
  added: number;
  removed: number;
}

const MAX_NAMED = 3;

/** Reads an entry's data, or answers undefined if it names no file. */
export function readTurnFiles(data: unknown): TurnFiles | undefined {
  const changed = readChangedFiles(data);
  if (!changed || !isRecord(data)) return undefined;
  const turn = typeof data.turn === "string" ? data.turn : undefined;
  return { ...changed, turn, added: readCount(data.added), removed: readCount(data.removed) };
}

/** `Changed 5 files (+12 −3): a.ts, b.ts, c.ts and 2 more`. */
export function describeTurnFiles({ files, total, added, removed }: TurnFiles): string {
  const names = files.slice(0, MAX_NAMED).map(({ path }) => cut(oneLine(path), 80));
  const more = total > names.length ? ` and ${grouped(total - names.length)} more` : "";
  return `Changed ${count(total, "file")} (+${grouped(added)} −${grouped(removed)}): ${names.join(", ")}${more}`;
}
