// The files that a call or a turn changed, as the changes package stores them.
import type { ChangedFile } from "@pi-consort/contracts";
import type { ChangedFiles } from "../items.ts";
import { isRecord } from "../record.ts";
import { cut, grouped, quoted, shortLine } from "../text.ts";

const MAX_IN_ENTRY = 50;
const MAX_PATH_CHARACTERS = 1000;
const LETTERS: Record<ChangedFile["status"], string> = { added: "A", modified: "M", deleted: "D", renamed: "R" };

export const readCount = (value: unknown): number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : 0;

const isStatus = (value: unknown): value is ChangedFile["status"] =>
  typeof value === "string" && Object.hasOwn(LETTERS, value);

function readFile({ path, status, from, added, removed, note }: Record<string, unknown>): ChangedFile[] {
  if (typeof path !== "string" || path === "" || !isStatus(status)) return [];
  const file: ChangedFile = { path, status, added: readCount(added), removed: readCount(removed) };
  if (status === "renamed" && typeof from === "string" && from !== "") file.from = from;
  if (typeof note === "string") file.note = shortLine(note, 80);
  return [file];
}

/** Reads an entry's data. A malformed file is left out, and with no file left the answer is undefined. */
export function readChangedFiles(data: unknown): ChangedFiles | undefined {
  if (!isRecord(data) || !Array.isArray(data.files)) return undefined;
  const files = data.files.slice(0, MAX_IN_ENTRY).filter(isRecord).flatMap(readFile);
  return files.length === 0 ? undefined : { files, total: Math.max(files.length, readCount(data.total)) };
}

/** Two changes to one file as one, or undefined if the file came and went. */
function combine(first: ChangedFile, second: ChangedFile): ChangedFile | undefined {
  const original = first.from ?? first.path;
  if (second.status === "deleted") return first.status === "added" ? undefined : { ...second, path: original };
  const isMoved = first.status !== "added" && original !== second.path;
  return {
    path: second.path,
    status: first.status === "added" ? "added" : isMoved ? "renamed" : "modified",
    from: isMoved ? original : undefined,
    added: first.added + second.added,
    removed: first.removed + second.removed,
    note: second.note ?? first.note,
  };
}

/** Lists each file once. Its counts are sums, so a line that was changed twice counts twice. */
export function mergeChangedFiles(earlier: ChangedFiles | undefined, later: ChangedFiles): ChangedFiles | undefined {
  if (!earlier) return later;
  const byPath = new Map(earlier.files.map((file) => [file.path, file]));
  for (const file of later.files) {
    const before = byPath.get(file.from ?? file.path);
    const merged = before ? combine(before, file) : file;
    if (before && before.path !== merged?.path) byPath.delete(before.path);
    if (merged) byPath.set(merged.path, merged);
  }
  const total = byPath.size + (earlier.total - earlier.files.length) + (later.total - later.files.length);
  return total === 0 ? undefined : { files: [...byPath.values()], total };
}

/** A path with a line break or an invisible character is quoted, so that it can't pass for another. */
const showPath = (path: string): string =>
  cut(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u.test(path) ? quoted(path) : path, MAX_PATH_CHARACTERS);

/** The parts of `R old.ts → new.ts +3 −1`, each safe to show. `detail` may be empty. */
export function describeFileParts(file: ChangedFile): Record<"letter" | "name" | "detail", string> {
  const { path, status, from, added, removed, note } = file;
  return {
    letter: LETTERS[status],
    name: from === undefined ? showPath(path) : `${showPath(from)} → ${showPath(path)}`,
    detail: [added && `+${grouped(added)}`, removed && `−${grouped(removed)}`, note].filter(Boolean).join(" "),
  };
}

export const describeMoreFiles = (amount: number): string => `and ${grouped(amount)} more`;

/** A line for each of the first files, and then `and 3 more` if there are others. */
export function describeChangedFiles({ files, total }: ChangedFiles, most: number = files.length): string[] {
  const lines = files
    .slice(0, most)
    .map(describeFileParts)
    .map(({ letter, name, detail }) => `${letter} ${name}${detail && ` ${detail}`}`);
  return total > lines.length ? [...lines, describeMoreFiles(total - lines.length)] : lines;
}
