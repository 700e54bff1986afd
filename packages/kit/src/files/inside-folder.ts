import { dirname, sep } from "node:path";
import { isWindows } from "./path-spelling.ts";

/** The path from a folder to a file, with `/`. Undefined if the file is not in the folder. Both are absolute. */
export function relativeInside(folder: string, path: string): string | undefined {
  // On Windows, editors say `c:` where the system says `C:`.
  const startsAlike = isWindows()
    ? path.slice(0, folder.length).toLowerCase() === folder.toLowerCase()
    : path.startsWith(folder);
  if (!startsAlike) return undefined;
  const rest = path.slice(folder.length).replaceAll(sep, "/");
  return rest === "" || folder.endsWith(sep) ? rest : rest.startsWith("/") ? rest.slice(1) : undefined;
}

export const isInside = (folder: string, path: string): boolean => relativeInside(folder, path) !== undefined;

/** A folder and those above it, the nearest first. */
export const listAncestors = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...listAncestors(dirname(folder))];
