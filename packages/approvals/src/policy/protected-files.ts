import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { followLinks } from "@pi-consort/kit/follow-links";
import { relative, resolve, sep } from "node:path";
import { relativeInside } from "@pi-consort/kit/inside-folder";
import { projectFilePath, trustFilePath, userFilePath } from "../paths.ts";
import type { FilePath } from "../rules/path-pattern.ts";

/** What is written to these can run later, or loosen the rules. */
const SETTINGS_FOLDERS = [".git", CONFIG_DIR_NAME];

/** Whether a file belongs to git or to Pi, under either of its names. */
export function isProtected({ given, real }: FilePath, cwd: string): boolean {
  const names = [relative(cwd, given), relative(followLinks(cwd), real)].flatMap((relativePath) =>
    relativePath.toLowerCase().split(sep),
  );
  // Any of these may be a link into the project, as in a repository of dotfiles.
  const places = [getAgentDir(), userFilePath(), trustFilePath(), projectFilePath(cwd)];
  places.push(...SETTINGS_FOLDERS.map((name) => resolve(cwd, name)), resolve(getAgentDir(), "settings.json"));
  return (
    SETTINGS_FOLDERS.some((name) => names.includes(name)) ||
    relativeInside(getAgentDir(), given) !== undefined ||
    places.some((place) => relativeInside(followLinks(place), real) !== undefined)
  );
}

export const isInProject = ({ real }: FilePath, cwd: string): boolean =>
  relativeInside(followLinks(cwd), real) !== undefined;
