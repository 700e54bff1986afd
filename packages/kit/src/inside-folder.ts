import { sep } from "node:path";

/** The path from a folder to a file, with `/`. Undefined if the file is not in the folder. Both are absolute. */
export function relativeInside(folder: string, path: string): string | undefined {
  if (!path.startsWith(folder)) return undefined;
  const rest = path.slice(folder.length).replaceAll(sep, "/");
  return rest === "" || folder.endsWith(sep) ? rest : rest.startsWith("/") ? rest.slice(1) : undefined;
}

export const isInside = (folder: string, path: string): boolean => relativeInside(folder, path) !== undefined;
