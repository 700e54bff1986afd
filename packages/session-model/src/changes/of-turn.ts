import type { ChangedFile } from "@pi-consort/contracts";
import { count, cut, grouped, oneLine } from "../text.ts";

export interface TurnFiles {
  /** The first few. */
  files: ChangedFile[];
  total: number;
  added: number;
  removed: number;
}

const MOST_NAMED = 3;

/** `Changed 5 files (+12 −3): a.ts, b.ts, c.ts and 2 more`. */
export function describeTurnFiles({ files, total, added, removed }: TurnFiles): string {
  const names = files.slice(0, MOST_NAMED).map(({ path }) => cut(oneLine(path), 80));
  const more = total > names.length ? ` and ${grouped(total - names.length)} more` : "";
  return `Changed ${count(total, "file")} (+${grouped(added)} −${grouped(removed)}): ${names.join(", ")}${more}`;
}
