// The working tree against the commit where it left a branch.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const git = (...args: string[]): string => execFileSync("git", args, { encoding: "utf8", maxBuffer: Infinity });
const paths = (...args: string[]): string[] =>
  git(...args)
    .split("\0")
    .filter(Boolean);

export interface Changes {
  files: string[];
  /** A file's text then and now, each empty if it was not there. */
  textsOf(file: string): [before: string, after: string];
}

export function changesSince(branch: string): Changes {
  const base = git("merge-base", branch, "HEAD").trim();
  const existed = new Set(paths("ls-tree", "-z", "-r", "--name-only", base));
  return {
    files: [
      ...paths("diff", "-z", "--name-only", "--no-renames", base),
      ...paths("ls-files", "-z", "--others", "--exclude-standard"),
    ],
    textsOf: (file) => [
      existed.has(file) ? git("show", `${base}:${file}`) : "",
      existsSync(file) ? readFileSync(file, "utf8") : "",
    ],
  };
}
