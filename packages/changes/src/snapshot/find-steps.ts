// Turns what a snapshot has found into steps: what was moved, and what has merely come into view.
import { basename, dirname, join } from "node:path";
import { isSame, type Step } from "../steps.ts";
import { type FileTimes, readFolder, statFile } from "./file.ts";
import { contentOf, foldersAbove, KIND, type KnownFile, SOURCE } from "./known-file.ts";

/** A file, or a folder that is not looked into, which may not be as it was. */
export interface Found {
  path: string;
  kind: number;
  stats?: FileTimes | undefined;
  last?: KnownFile | undefined;
  now?: KnownFile | undefined;
  isUnreadable?: boolean;
  /** A program keeps adding to it, and has done so again. */
  isLog?: boolean;
}

interface Context {
  root: string;
  /** When the last snapshot began. */
  since: number;
  /** Each borrowed blob's id in the store. */
  ids: ReadonlyMap<string, string>;
  /** The folders that the last snapshot did not look into, and those that this one did. */
  closed: ReadonlyMap<string, unknown>;
  open: ReadonlyMap<string, unknown>;
}

/** A folder that is new, or was made anew in its place, is a program's output and has no step. */
function findFolderSteps(found: readonly Found[], { root, open, closed }: Context, moved: Map<string, string>): Step[] {
  const whole = (folder: string): string => join(root, folder.slice(0, -1));
  const vanished = found.filter(({ path, last, now }) => last && !now && !readFolder(whole(path)));
  if (vanished.length === 0) return [];
  const isGit = (path: string): boolean => basename(path) === ".git";
  const holders = [...closed.keys(), ...found.map(({ path }) => path)].filter((path) => !isGit(path));
  // A repository is also looked for in the ignored folders, as after `mv lib vendor/`.
  const hidden = vanished
    .filter(({ path }) => isGit(path))
    .flatMap(({ path }) =>
      holders.flatMap((holder) => [`${holder}.git/`, `${holder}${basename(dirname(path))}/.git/`]),
    );
  const candidates = [...open.keys(), ...found.flatMap(({ path, last }) => (last ? [] : path)), ...hidden];
  const places = new Map(candidates.map((path) => [readFolder(whole(path))?.blob, path]));
  return vanished.flatMap(({ path, last }) => {
    const [before, place] = [last ? contentOf(last) : null, last && places.get(last.blob)];
    const step = { path: whole(path), before, after: null };
    if (!place) return step;
    moved.set(path, place);
    return [step, { path: whole(place), before: null, after: before, from: step.path }];
  });
}

export function findSteps(all: readonly Found[], context: Context): Step[] {
  const { root, since, ids, closed } = context;
  const { folders = [], files = [] } = Object.groupBy(all, ({ path }) => (path.endsWith("/") ? "folders" : "files"));
  const moved = new Map<string, string>();
  const steps = findFolderSteps(folders, context, moved);
  const places = new Set(moved.values());
  /** A folder that goes back takes its files along. */
  function hasMovedAlong(path: string, last: KnownFile | undefined): boolean {
    if (!last) return foldersAbove(path).some((folder) => places.has(folder));
    const folder = foldersAbove(path).find((one) => moved.has(one));
    const stats = folder ? statFile(join(root, moved.get(folder) ?? "", path.slice(folder.length))) : undefined;
    return stats?.mtimeMs === last.mtimeMs && stats.size === last.size;
  }
  const byInode = new Map(files.map((file) => [file.last?.ino, file]));
  for (const { path, stats, last, now, kind, isUnreadable, isLog } of files) {
    const before = last ? { ...contentOf(last), blob: ids.get(last.blob) ?? last.blob } : null;
    const after = now ? contentOf(now) : null;
    if (isUnreadable || isLog || isSame(before, after) || (moved.size > 0 && hasMovedAlong(path, last))) continue;
    const isOlder = !before && stats !== undefined && stats.birthtimeMs > 0 && stats.birthtimeMs < since;
    const origin = isOlder ? byInode.get(stats.ino) : undefined;
    // A file whose folder has merely stopped being ignored was not made by anyone just now.
    if (isOlder && !origin && stats.ctimeMs < since) continue;
    const isIgnored = kind !== KIND.wanted && [kind, last?.kind, origin?.last?.kind].includes(KIND.ignored);
    if (isIgnored && !before && !isOlder && now?.source === SOURCE.none) continue;
    const wasUnseen = !before && foldersAbove(path).some((folder) => closed.has(folder));
    steps.push({
      path: join(root, path),
      before,
      after,
      from: origin && join(root, origin.path),
      isFromElsewhere: ((isOlder || wasUnseen) && !origin) || undefined,
      isIgnored: isIgnored || undefined,
    });
  }
  return steps;
}
