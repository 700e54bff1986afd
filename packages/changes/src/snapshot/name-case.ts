// On a disk that ignores case, `a.txt` still seems to be there after it was renamed to `A.txt`.
import { readdirSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { foldCase, ignoresCase } from "@pi-consort/kit/files/path-spelling";

/** Whether the file that a path leads to has its name in another case. */
export function isSpelledOtherwise(path: string, stats: Stats): boolean {
  if (!ignoresCase(path)) return false;
  const name = basename(path);
  try {
    // Listing the folder is slower, but a link's real path is its target's, and Linux gives back the case it was given.
    if (stats.isSymbolicLink() || process.platform === "linux") return !readdirSync(dirname(path)).includes(name);
    const realName = basename(realpathSync.native(path));
    return realName !== name && foldCase(realName) === foldCase(name);
  } catch {
    return false;
  }
}

/** The paths that differ from another of them only in case. None on a disk where case counts. */
export function findTwins(root: string, paths: Iterable<string>): string[] {
  if (!ignoresCase(root)) return [];
  return [...Map.groupBy(new Set(paths), foldCase).values()].filter((group) => group.length > 1).flat();
}
