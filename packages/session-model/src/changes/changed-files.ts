// The files that a call or a turn changed, as the changes package stores them.
import type { ChangedFile } from "@pi-consort/contracts";
import type { ChangedFiles, FileGroup, FileList } from "../items.ts";
import { isRecord } from "../record.ts";
import { cut, grouped, quoted, shortLine } from "../text.ts";

const MAX_IN_ENTRY = 50;
const MAX_TEXT_CHARACTERS = 200;
const MAX_PATH_CHARACTERS = 1000;
const LETTERS: Record<ChangedFile["status"], string> = { added: "A", modified: "M", deleted: "D", renamed: "R" };

export const readCount = (value: unknown): number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : 0;

const isStatus = (value: unknown): value is ChangedFile["status"] =>
  typeof value === "string" && Object.hasOwn(LETTERS, value);

function readFile({ path, status, from, added, removed, note, uncounted }: Record<string, unknown>): ChangedFile[] {
  if (typeof path !== "string" || path === "" || !isStatus(status)) return [];
  const file: ChangedFile = { path, status, added: readCount(added), removed: readCount(removed) };
  if (status === "renamed" && typeof from === "string" && from !== "") file.from = from;
  if (typeof note === "string") file.note = shortLine(note, 80);
  if (uncounted === true) file.uncounted = true;
  return [file];
}

const readList = (value: unknown): unknown[] => (Array.isArray(value) ? value.slice(0, MAX_IN_ENTRY) : []);
const readLine = (value: unknown): string => (typeof value === "string" ? shortLine(value, MAX_TEXT_CHARACTERS) : "");

/** A malformed file is left out. */
export function readFileList(data: unknown): FileList {
  const { files: given, total } = isRecord(data) ? data : {};
  const files = readList(given).filter(isRecord).flatMap(readFile);
  return { files, total: files.length === 0 ? 0 : Math.max(files.length, readCount(total)) };
}

/** False if there are only groups and gaps, which an undo leaves. */
export const hasOwnWork = ({ total, git = [] }: ChangedFiles): boolean => total > 0 || git.length > 0;

const unlessEmpty = (changed: ChangedFiles): ChangedFiles | undefined =>
  hasOwnWork(changed) || changed.groups?.length || changed.gaps?.length ? changed : undefined;

/** Reads the data of a call's or a turn's entry, or answers undefined if it says nothing. */
export function readChangedFiles(data: unknown): ChangedFiles | undefined {
  if (!isRecord(data)) return undefined;
  const groups = readList(data.groups)
    .filter(isRecord)
    .map((group): FileGroup => ({ during: readLine(group.during), ...readFileList(group) }));
  return unlessEmpty({
    ...readFileList(data),
    groups: groups.filter(({ total }) => total > 0),
    git: readList(data.git).map(readLine).filter(Boolean),
    gaps: [data.gap, ...readList(data.gaps)]
      .filter(isRecord)
      .map(({ label, reason }) => ({ label: readLine(label), reason: readLine(reason) })),
  });
}

/** Two changes to one file as one, or undefined if the file came and went. */
function combine(first: ChangedFile, second: ChangedFile): ChangedFile | undefined {
  const original = first.from ?? first.path;
  if (second.status === "deleted") return first.status === "added" ? undefined : { ...second, path: original };
  const uncounted = first.uncounted ?? second.uncounted;
  const isMoved = first.status !== "added" && original !== second.path;
  return {
    path: second.path,
    status: first.status === "added" ? "added" : isMoved ? "renamed" : "modified",
    from: isMoved ? original : undefined,
    added: uncounted ? 0 : first.added + second.added,
    removed: uncounted ? 0 : first.removed + second.removed,
    note: second.note ?? first.note,
    uncounted,
  };
}

function mergeLists(earlier: FileList, later: FileList): FileList {
  const byPath = new Map(earlier.files.map((file) => [file.path, file]));
  for (const file of later.files) {
    const before = byPath.get(file.from ?? file.path);
    const merged = before ? combine(before, file) : file;
    if (before && before.path !== merged?.path) byPath.delete(before.path);
    if (merged) byPath.set(merged.path, merged);
  }
  const total = byPath.size + (earlier.total - earlier.files.length) + (later.total - later.files.length);
  return { files: [...byPath.values()], total };
}

/** Lists each file once in each group. Its counts are sums, so a line that was changed twice counts twice. */
export function mergeChangedFiles(earlier: ChangedFiles | undefined, later: ChangedFiles): ChangedFiles | undefined {
  if (!earlier) return later;
  const groups = new Map(earlier.groups?.map((group) => [group.during, group]));
  for (const { during, ...list } of later.groups ?? [])
    groups.set(during, { during, ...mergeLists(groups.get(during) ?? { files: [], total: 0 }, list) });
  return unlessEmpty({
    ...mergeLists(earlier, later),
    groups: [...groups.values()].filter(({ total }) => total > 0),
    git: [...(earlier.git ?? []), ...(later.git ?? [])],
    gaps: [...(earlier.gaps ?? []), ...(later.gaps ?? [])],
  });
}

/** Sorts files into Pi's own and the groups. Each list keeps its first `maxFiles`. */
export function groupFiles<File extends Pick<ChangedFile, "during">>(
  all: readonly File[],
  maxFiles: number = Infinity,
): ChangedFiles<File> {
  function listOf(during: string | undefined): FileList<File> {
    const files = all.filter((file) => file.during === during);
    return { files: files.slice(0, maxFiles), total: files.length };
  }
  const groups = [...new Set(all.flatMap(({ during }) => during ?? []))].map((during) => ({
    during,
    ...listOf(during),
  }));
  return { ...listOf(undefined), ...(groups.length > 0 && { groups }) };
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

export const describeDuring = (command: string): string => `changed while \`${readLine(command)}\` ran`;

/** A heading, some files, or both. */
export interface Section extends FileList {
  heading?: string | undefined;
}

/** What stands under a call, in order: what git did, Pi's own files, each group, and the gaps. */
export function listSections({ files, total, git = [], groups = [], gaps = [] }: ChangedFiles): Section[] {
  const note = (heading: string): Section => ({ heading, files: [], total: 0 });
  return [
    ...git.map(note),
    ...(total > 0 ? [{ files, total }] : []),
    ...groups.map((group) => ({ ...group, heading: `${describeDuring(group.during)}:` })),
    ...[...new Set(gaps.map(({ reason }) => `not recorded: ${reason}`))].map(note),
  ];
}

/** A line for each of the first files, and then `and 3 more` if there are others. */
export function describeFileList({ files, total }: FileList, maxFiles: number = files.length): string[] {
  const lines = files
    .slice(0, maxFiles)
    .map(describeFileParts)
    .map(({ letter, name, detail }) => `${letter} ${name}${detail && ` ${detail}`}`);
  return total > lines.length ? [...lines, describeMoreFiles(total - lines.length)] : lines;
}

/** All the sections as lines. */
export function describeChangedFiles(changed: ChangedFiles, maxFiles?: number): string[] {
  return listSections(changed).flatMap((section) =>
    [section.heading ?? [], describeFileList(section, maxFiles)].flat(),
  );
}
