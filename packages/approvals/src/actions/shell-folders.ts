// Where a script's relative paths start.
import { homedir, tmpdir } from "node:os";
import { resolve } from "node:path";
import { expandPath, isWindows } from "@pi-consort/kit/files/path-spelling";
import type { FoundCommand } from "@pi-consort/shell/commands";
import type { ShellWord } from "@pi-consort/shell/word";
import { isFolder } from "./searched-files.ts";

const MAX_FOLDERS = 32;

export interface ShellFolders {
  /** Each folder in which some part of the script may run. */
  possible: string[];
  /** It may also run in one that is not among them. */
  hasUnknown: boolean;
  /** A `cd ..` that runs again and again, as in a loop, would lead further up than we list. */
  mayClimb: boolean;
}

/** Git Bash has drives at `/c`, and the user's temporary folder at `/tmp`. */
const fromGitBash = (word: string): string =>
  expandPath(word.replaceAll("\\", "/").replace(/^\/proc(?=\/cygdrive\/)/, "")).replace(/^\/tmp(?=$|\/)/, tmpdir);

/** The path that the shell means by a word. Undefined for `~name` and its kin, which only the shell knows. */
export function toSystemPath(word: ShellWord): ShellWord {
  if (word === undefined || /^~[^/]/.test(word)) return undefined;
  return isWindows() ? fromGitBash(word) : word.replace(/^~/, homedir);
}

function findNewFolders({ name, args }: FoundCommand): ShellWord[] {
  if (name === "env") return args.some((arg) => /^(-\w*C|--ch)/.test(arg ?? "")) ? [undefined] : [];
  if (name === "find") return args.some((arg) => /^-(exec|ok)dir$/.test(arg ?? "")) ? [undefined] : [];
  if (name !== "cd" && name !== "pushd") return [];
  const operands = args.filter((arg) => !/^-./.test(arg ?? ""));
  // `cd -` goes back to a folder that is on the list already.
  if (operands[0] === "-") return [];
  return operands.length === 0
    ? [homedir()]
    : operands.map((word) => (/[*?[]/.test(word ?? "") ? undefined : toSystemPath(word)));
}

/** A lone `&` at the end of its list of commands would send the `cd` to the background. */
function startsWithCd(script: string, { text, program, name, args }: FoundCommand): boolean {
  const [firstList = ""] = script.slice(text.length).split(/(?<![&|\\] ?)\n/, 1);
  return (
    // macOS has a program `/usr/bin/cd`, which leaves the shell where it is.
    program === name &&
    args.length === 1 &&
    script.startsWith(text) &&
    /^[ \t]*(&&|;|$)/.test(firstList) &&
    !/[^&<>|]&(?![&>])/.test(firstList)
  );
}

export function findShellFolders(script: string, commands: readonly FoundCommand[], cwd: string): ShellFolders {
  const folders: ShellFolders = { possible: [cwd], hasUnknown: false, mayClimb: false };
  for (const [index, command] of commands.entries()) {
    for (const target of findNewFolders(command)) {
      const reached = target === undefined ? [] : folders.possible.map((from) => resolve(from, target));
      const isLeading = index === 0 && reached.some(isFolder) && startsWithCd(script.trimStart(), command);
      const possible = isLeading ? reached : [...new Set([...folders.possible, ...reached])];
      folders.mayClimb ||= !isLeading && target?.includes("..") === true;
      folders.hasUnknown ||= target === undefined || possible.length > MAX_FOLDERS;
      folders.possible = possible.slice(0, MAX_FOLDERS);
    }
  }
  return folders;
}
