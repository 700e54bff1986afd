import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { relative, resolve, sep } from "node:path";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { foldPath } from "@pi-consort/kit/files/path-spelling";
import { projectFilePath, trustFilePath, userFilePath } from "../paths.ts";
import type { FilePath } from "../rules/path-pattern.ts";

/** What is written to these can run later, or loosen the rules. */
const SETTINGS_FOLDERS = [".git", CONFIG_DIR_NAME];

/** Whether a file belongs to git or to Pi, under either of its names. */
export function isProtected(file: FilePath, cwd: string, root: string): boolean {
  const [given, real] = [foldPath(file.given), foldPath(file.real)];
  const names = [relative(foldPath(cwd), given), relative(foldPath(followLinks(cwd)), real)].flatMap((relativePath) =>
    relativePath.toLowerCase().split(sep),
  );
  // Any of these may be a link into the project, as in a repository of dotfiles.
  const places = [getAgentDir(), userFilePath(), trustFilePath(), resolve(getAgentDir(), "settings.json")];
  for (const folder of new Set([cwd, root]))
    places.push(projectFilePath(folder), ...SETTINGS_FOLDERS.map((name) => resolve(folder, name)));
  return (
    SETTINGS_FOLDERS.some((name) => names.includes(name)) ||
    isInside(foldPath(getAgentDir()), given) ||
    places.some((place) => isInside(foldPath(followLinks(place)), real))
  );
}

export const isInProject = ({ real }: FilePath, root: string): boolean => isInside(followLinks(root), real);
