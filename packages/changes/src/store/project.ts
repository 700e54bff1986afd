// What the user's own repository says of the project. We only ever read it.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { plainEnvironment, runGit, splitAtNul } from "./git.ts";

export const holdsHome = (folder: string): boolean => isInside(folder, followLinks(homedir()));

/** Empty outside a repository. A repository's config could name a program to run as the file monitor. */
const askUsersGit = (cwd: string, ...args: string[]): Promise<Buffer> =>
  runGit(["-c", "core.fsmonitor=false", ...args], { cwd, env: plainEnvironment(), timeout: 20_000 }).catch(() =>
    Buffer.alloc(0),
  );
const firstLine = (output: Buffer): string => output.toString().replace(/\n$/, "");

/** The top of the repository, or else the session's folder. A repository of dotfiles is no project. */
export async function findRoot(cwd: string): Promise<string> {
  const top = firstLine(await askUsersGit(cwd, "rev-parse", "--show-toplevel"));
  const root = top && followLinks(top);
  const isIgnored = root && root !== followLinks(cwd) && (await askUsersGit(cwd, "check-ignore", cwd)).length > 0;
  return root && !holdsHome(root) && !isIgnored ? root : followLinks(cwd);
}

export interface IgnoreRules {
  /** The files with patterns, besides each folder's .gitignore. */
  files: string[];
  /** What the user's repository tracks although a pattern matches it. */
  tracked: string[];
}

export async function readIgnoreRules(root: string): Promise<IgnoreRules> {
  const [global, local, tracked] = await Promise.all([
    askUsersGit(root, "config", "--path", "core.excludesFile"),
    askUsersGit(root, "rev-parse", "--git-path", "info/exclude"),
    askUsersGit(root, "ls-files", "-ciz", "--exclude-standard", "--exclude=node_modules/"),
  ]);
  const files = [global, local]
    .map(firstLine)
    .filter(Boolean)
    .map((path) => resolve(root, path));
  return { files: files.filter((path) => existsSync(path)), tracked: splitAtNul(tracked) };
}
