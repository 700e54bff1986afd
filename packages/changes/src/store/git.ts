// Runs git, apart from whatever the user has set up for their own repositories.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findGit, plainGitEnvironment } from "@pi-consort/kit/programs/find";

export interface GitOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string | Buffer | undefined;
  timeout?: number | undefined;
  signal?: AbortSignal | undefined;
}

const OUTPUT = { encoding: "buffer", maxBuffer: 256 * 1024 * 1024, windowsHide: true } as const;
export const NEEDS_GIT =
  "changes needs git, and did not find it. Install it from https://git-scm.com, or with your package manager.";

/** git has to list names as the disk spells them, and on Windows also those of over 260 characters. */
const STORE_CONFIG = { "core.ignoreCase": false, "core.precomposeUnicode": false, "core.longPaths": true };

function requireGit(): string {
  const git = findGit();
  if (git === undefined) throw new Error(NEEDS_GIT);
  return git;
}

/** With no config, there is no filter, hook or monitor that git could run. */
export function storeEnvironment(): NodeJS.ProcessEnv {
  return {
    ...plainGitEnvironment(),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_COUNT: "0",
    // Git for Windows knows this name too, and refuses the one that Node has for it there.
    GIT_CONFIG_GLOBAL: "/dev/null",
    // Before 2.32, git looks in these whatever it is told.
    HOME: "/dev/null",
    XDG_CONFIG_HOME: "/dev/null",
    GIT_CONFIG_PARAMETERS: Object.entries(STORE_CONFIG)
      .map(([key, value]) => `'${key}=${value}'`)
      .join(" "),
    GIT_FLUSH: "0",
  };
}

/** Makes a bare repository that only the user can read, or the parts of one that a power cut has left empty. */
export function ensureRepository(folder: string, hash = "sha1"): void {
  for (const name of ["refs", "objects/pack"]) mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
  const format = hash === "sha1" ? "" : `repositoryFormatVersion = 1\n[extensions]\nobjectFormat = ${hash}\n`;
  const files = { config: `[core]\nbare = true\nsharedRepository = 0600\n${format}`, HEAD: "ref: refs/heads/main\n" };
  for (const [name, text] of Object.entries(files))
    if ((statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0) < text.length)
      writeFileSync(join(folder, name), text, { mode: 0o600 });
}

/** Only for reading. Empty if git refuses. A repository's config could name a program to run as the file monitor. */
export const askUsersGit = (cwd: string, ...args: string[]): Promise<string> =>
  runGit(["-c", "core.fsmonitor=false", ...args], { cwd, env: plainGitEnvironment() }).then(
    (output) => output.toString().replace(/\n$/, ""),
    () => "",
  );

export function runGit(args: readonly string[], { input = "", ...options }: GitOptions): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = execFile(requireGit(), args, { ...OUTPUT, ...options }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const reason = error.killed ? "git took too long" : stderr.toString().trim().split("\n").at(-1) || error.message;
      reject(new Error(error.code === "ENOENT" ? NEEDS_GIT : reason, { cause: error }));
    });
    // If git ends before it has read all, its exit code says why.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

export const runGitNow = (args: readonly string[], { input = "", ...options }: GitOptions): Buffer =>
  execFileSync(requireGit(), args, { ...OUTPUT, ...options, input: Buffer.from(input), stdio: "pipe" });

/** The exit code of a git that either of those two ran. */
export function exitCodeOf(error: unknown): unknown {
  const { status, cause } = error as { status?: number; cause?: { code?: unknown } };
  return status ?? cause?.code;
}

export const splitAtNul = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);
export const joinWithNul = (items: readonly string[]): string => (items.length > 0 ? `${items.join("\0")}\0` : "");
