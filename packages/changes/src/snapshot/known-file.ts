// What a snapshot knows of one file. Paths are from the project's root, and a folder's ends with `/`.
import { join } from "node:path";
import type { Content } from "../steps.ts";
import { CLOCK_SLACK_MS, type FileTimes, findFolderMode, modeOf } from "./file.ts";

/** Some disks keep times only to two seconds. */
const COARSE_SLACK_MS = 2000;

/** Where a file's bytes are. A higher number is that of a borrowed repository. */
export const SOURCE = { none: -1, store: 0 };
/** `wanted`: git tracks it or a tool named it, so no ignore rule applies. `leftOut` is for a folder. */
export const KIND = { plain: 0, ignored: 1, wanted: 2, leftOut: 3 };

/** A file, or under a path that ends with `/`, a folder that is not looked into. */
export interface KnownFile {
  blob: string;
  mode: number;
  size: number;
  /** 0 if there is none. */
  folderMode: number;
  ino: number;
  mtimeMs: number;
  /** 0 if the file was so new that a second change might not have shown in its times. */
  ctimeMs: number;
  source: number;
  kind: number;
}

export const contentOf = ({ blob, mode, size, folderMode, source }: KnownFile): Content => ({
  blob,
  mode,
  size,
  folderMode: folderMode || undefined,
  isUnstored: source === SOURCE.none || undefined,
});

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const foldersAbove = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));

export const isUnchanged = (file: KnownFile, times: FileTimes): boolean =>
  file.ctimeMs === times.ctimeMs &&
  file.mtimeMs === times.mtimeMs &&
  file.size === times.size &&
  file.ino === times.ino &&
  file.mode === modeOf(times);

/** Gives each folder's `folderMode`, and looks at each only once. */
export function createFolderModes(root: string): (folder: string) => number {
  const cache = new Map<string, number | undefined>();
  return (folder) => findFolderMode(join(root, folder.slice(0, -1)), root, cache) ?? 0;
}

/** What the files that were looked at together have in common. `at` is no later than that look. */
export type Origin = Pick<KnownFile, "folderMode" | "source" | "kind"> & { at: number };

export function toKnownFile(blob: string, times: FileTimes, { folderMode, source, kind, at }: Origin): KnownFile {
  const { size, ino, mtimeMs } = times;
  const slack = times.ctimeMs % 1000 === 0 ? COARSE_SLACK_MS : CLOCK_SLACK_MS;
  const ctimeMs = times.ctimeMs < at - slack ? times.ctimeMs : 0;
  return { blob, mode: modeOf(times), size, folderMode, ino, mtimeMs, ctimeMs, source, kind };
}
