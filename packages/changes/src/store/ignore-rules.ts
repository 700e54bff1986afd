// What the user's own repository ignores. We only ever read it.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { plainGitEnvironment } from "@pi-consort/kit/programs/find";
import { runGit, splitAtNul } from "./git.ts";

/** Empty outside a repository. A repository's config could name a program to run as the file monitor. */
const askUsersGit = (cwd: string, ...args: string[]): Promise<Buffer> =>
  runGit(["-c", "core.fsmonitor=false", ...args], { cwd, env: plainGitEnvironment(), timeout: 20_000 }).catch(() =>
    Buffer.alloc(0),
  );
const firstLine = (output: Buffer): string => output.toString().replace(/\n$/, "");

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
