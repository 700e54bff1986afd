// What a shell command asks of git.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { type FoundCommand, findCommands } from "@pi-consort/shell/commands";
import { commandOnlyReads } from "@pi-consort/shell/read-only";

const TAKES_VALUE = /^(-[Cc]|--(git-dir|work-tree|namespace))$/;
/** Stands for a subcommand that may do anything. */
const UNKNOWN = "?";

export interface GitUse {
  /** Those that may change something. */
  subcommands: string[];
  /** Where it may run them. */
  folders: string[];
}

/** What another program does, in git's own terms. */
function findEquivalents({ name, args }: FoundCommand): string[] {
  const start = args.slice(0, 2).join(" ");
  if (/^(npm|pnpm|yarn)$/.test(name)) return args[0] === "version" ? ["commit", "tag"] : [];
  if (name !== "gh" && name !== "glab") return /^(hub|gt|jj|git-.+)$/.test(name) ? [UNKNOWN] : [];
  if (/^[pm]r create$/.test(start)) return ["push"];
  return /^(co |[pm]r (checkout|merge|close)|repo (sync|clone)|issue develop)/.test(start) ? ["pull"] : [];
}

function listSubmodules(folder: string): string[] {
  const path = join(folder, ".gitmodules");
  const paths = existsSync(path) ? readFileSync(path, "utf8").match(/(?<=^\s*path = ).+/gm) : undefined;
  return (paths ?? []).map((inner) => join(folder, inner));
}

export function findGitUse(script: string, cwd: string): GitUse {
  const use: GitUse = { subcommands: [], folders: [cwd] };
  let folder = cwd;
  for (const command of findCommands(script, true).commands) {
    const { name, args } = command;
    if (name === "cd" || name === "pushd") use.folders.push((folder = resolve(folder, args.at(-1) ?? "")));
    if (commandOnlyReads(command.cautiousWords)) continue;
    if (name !== "git") {
      use.subcommands.push(...findEquivalents(command));
      continue;
    }
    let [at, place] = [0, folder];
    for (; args[at]?.startsWith("-"); at += TAKES_VALUE.test(args[at] ?? "") ? 2 : 1)
      if (args[at] === "-C") place = resolve(place, args[at + 1] ?? "");
    const subcommand = args[at] ?? UNKNOWN;
    if (subcommand !== "push" || !args.some((arg) => arg === "--dry-run" || arg === "-n"))
      use.subcommands.push(subcommand);
    use.folders.push(place, ...(args.some((arg) => arg?.includes("submodule")) ? listSubmodules(place) : []));
  }
  return { ...use, folders: [...new Set(use.folders)].map(followLinks) };
}
