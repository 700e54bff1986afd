// The working tree against a commit.
import { existsSync, readFileSync } from "node:fs";
import { git, tryGit } from "./programs.ts";

/** What file managers and editors leave behind. */
const STRAY = /(^|\/)(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|[^/]*(~|\.swp))$/i;

export function listPaths(command: string, ...args: string[]): string[] {
  const paths = git(command, "-z", ...args).split("\0");
  return paths.filter((path) => path && !STRAY.test(path));
}

/** A file's text, or nothing if it is not there. */
export const readNow = (file: string): string | undefined =>
  existsSync(file) ? readFileSync(file, "utf8") : undefined;
export const readAt = (commit: string, file: string): string | undefined => tryGit("show", `${commit}:${file}`);

export interface Changes {
  files: string[];
  /** A file's text then and now, each empty if it was not there. */
  textsOf(file: string): [before: string, after: string];
}

export function changesSince(commit: string): Changes {
  return {
    files: [
      ...listPaths("diff", "--name-only", "--no-renames", commit, "--"),
      ...listPaths("ls-files", "--others", "--exclude-standard"),
    ],
    textsOf: (file) => [readAt(commit, file) ?? "", readNow(file) ?? ""],
  };
}
