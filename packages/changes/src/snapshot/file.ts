// One file as it is now.
import { constants, lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { LIMITS } from "../limits.ts";
import { type Content, type FileState, FOLDER_MODE, isFolder, LINK_MODE } from "../steps.ts";
import { isSpelledOtherwise } from "./name-case.ts";

/** A file's times come from a coarser clock than ours. */
export const CLOCK_SLACK_MS = 20;

function statAny(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Undefined for a folder too, and for whatever else git could not hold. */
export function statFile(path: string): Stats | undefined {
  const stats = statAny(path);
  return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined;
}

export type FileTimes = Pick<Stats, "size" | "mode" | "ino" | "mtimeMs" | "ctimeMs" | "birthtimeMs">;

export const modeOf = ({ mode }: FileTimes): number => ((mode & constants.S_IFMT) === LINK_MODE ? LINK_MODE : mode);
export const isBehindLink = (path: string): boolean => followLinks(dirname(path)) !== dirname(path);

export const stampOf = ({ ino, size, mode, mtimeMs, ctimeMs }: Stats): string =>
  `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;

/** A file or a folder by what it keeps through a rename. A folder stays the same one whatever happens inside it. */
function describeUnstored(stats: Stats): Content {
  const { ino, size, mode, mtimeMs, birthtimeMs } = stats;
  return stats.isDirectory()
    ? { blob: `${ino}-${birthtimeMs}`, mode: FOLDER_MODE, size: 1, isUnstored: true }
    : { blob: `${ino}-${size}-${mtimeMs}`, mode, size, isUnstored: true };
}

export function readFolder(path: string): Content | undefined {
  const stats = statAny(path);
  return stats?.isDirectory() ? describeUnstored(stats) : undefined;
}

/** Undefined if the file can't be read. `save` takes its content and gives the blob's id. */
export function readState(
  path: string,
  save: (content: Buffer) => string,
  maxBytes: number = LIMITS.fileBytes,
): FileState | undefined {
  const stats = statFile(path);
  if (!stats || isBehindLink(path) || isSpelledOtherwise(path, stats)) return null;
  if (stats.size > maxBytes) return describeUnstored(stats);
  let content: Buffer;
  try {
    content = stats.isSymbolicLink() ? readlinkSync(path, "buffer") : readFileSync(path);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? null : undefined;
  }
  return { blob: save(content), mode: modeOf(stats), size: content.length };
}

/** Reads what is at a path so that it compares with these states, which may be folders or stored though large. */
export function readLike(
  path: string,
  states: readonly FileState[],
  save: (content: Buffer) => string,
): FileState | undefined {
  const stats = statFile(path);
  const unstored = stats && describeUnstored(stats);
  // An ignored file has a lower size limit.
  if (unstored && states.some((state) => state?.blob === unstored.blob)) return readState(path, save, 0);
  const maxBytes = Math.max(LIMITS.fileBytes, ...states.map((state) => (state && !state.isUnstored ? state.size : 0)));
  return (states.some(isFolder) ? readFolder(path) : undefined) ?? readState(path, save, maxBytes);
}

/** The permissions that a folder and those above it, up to the root, have in common, if they keep anyone out. */
export function findFolderMode(
  folder: string,
  root: string,
  cache: Map<string, number | undefined>,
): number | undefined {
  if (folder.length <= root.length) return undefined;
  if (!cache.has(folder)) {
    const own = statAny(folder)?.mode ?? 0o777;
    const mode = (own & (findFolderMode(dirname(folder), root, cache) ?? 0o777)) | 0o700;
    cache.set(folder, (mode & 0o055) === 0o055 ? undefined : mode);
  }
  return cache.get(folder);
}
