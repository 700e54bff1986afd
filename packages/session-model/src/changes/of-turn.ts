// The summary that ends a turn.
import type { ChangedFile, ChangesTurn } from "@pi-consort/contracts";
import type { ChangedFiles, FileList } from "../items.ts";
import { isRecord } from "../record.ts";
import { count, cut, grouped, oneLine } from "../text.ts";
import { describeDuring, readChangedFiles, readCount, readFileList } from "./changed-files.ts";

export interface TurnFiles extends ChangedFiles {
  /** Its id on the changes channel. */
  turn?: string | undefined;
  /** Lines of Pi's own files. Both are 0 if they are not known. */
  added: number;
  removed: number;
  /** What is gone although the store has nothing of it. It is in none of the other lists. */
  vanished?: FileList | undefined;
}

const MAX_NAMED = 3;

/** Reads an entry's data, or answers undefined if it says nothing. */
export function readTurnFiles(data: unknown): TurnFiles | undefined {
  if (!isRecord(data)) return undefined;
  const [changed, vanished] = [readChangedFiles(data), readFileList(data.vanished)];
  if (!changed && vanished.total === 0) return undefined;
  const turn = typeof data.turn === "string" ? data.turn : undefined;
  const counts = { added: readCount(data.added), removed: readCount(data.removed) };
  return { files: [], total: 0, ...changed, ...counts, turn, vanished };
}

/** The lines of all the files. Both are 0 if some could not be counted, since a part would pass for the whole. */
export function sumLines(files: readonly ChangedFile[]): Pick<ChangedFile, "added" | "removed"> {
  const counted = files.some(({ uncounted }) => uncounted) ? [] : files;
  const sum = (side: "added" | "removed"): number => counted.reduce((total, file) => total + file[side], 0);
  return { added: sum("added"), removed: sum("removed") };
}

function listFirst(names: string[], total: number): string {
  const shown = names.slice(0, MAX_NAMED);
  return shown.join(", ") + (total > shown.length ? ` and ${grouped(total - shown.length)} more` : "");
}

function nameFiles({ files, total }: FileList): string {
  const names = files.map(({ path }) => cut(oneLine(path), 80));
  return listFirst(names, total);
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function describeGaps(gaps: ChangesTurn["gaps"] = []): string[] {
  return [...new Set(gaps.map(({ reason }) => reason))].map((reason) => {
    const labels = gaps.flatMap((gap) => (gap.reason === reason ? `\`${oneLine(gap.label)}\`` : []));
    return `Not recorded, so /undo won't cover it: ${listFirst(labels, labels.length)} (${oneLine(reason)})`;
  });
}

/** What a list of files leaves out: what git did, and the gaps. Without an id, it is of all turns that are not undone. */
export function describeTurnNotes(all: readonly ChangesTurn[], id: string | undefined): string[] {
  const turns = all.filter((turn) => (id === undefined ? !turn.isUndone : turn.id === id));
  const git = turns.flatMap(({ git = [] }) => git).join("; ");
  return [...(git ? [capitalised(git)] : []), ...describeGaps(turns.flatMap(({ gaps = [] }) => gaps))];
}

/** `Changed 5 files (+12 −3): a.ts, b.ts, c.ts and 2 more`, and a line for each thing that an undo leaves. */
export function describeTurnFiles(turn: TurnFiles): string {
  const { total, added, removed, git = [], groups = [], vanished, gaps } = turn;
  const counts = added + removed > 0 ? ` (+${grouped(added)} −${grouped(removed)})` : "";
  const files = total > 0 ? [`changed ${count(total, "file")}${counts}: ${nameFiles(turn)}`] : [];
  const lines = [
    [...git, ...files].join("; "),
    ...groups.map((group) => `${count(group.total, "file")} ${describeDuring(group.during)}: ${nameFiles(group)}`),
    vanished?.total ? `Gone, and /undo can't bring it back: ${nameFiles(vanished)}` : "",
    ...describeGaps(gaps),
  ];
  return capitalised(lines.filter(Boolean).join("\n"));
}
