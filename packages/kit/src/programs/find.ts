// Windows looks for a program in the working folder first, where a repository could have put a `git.exe` of its own.
// And Node does not find the `.cmd` files that npm installs there.
import { lstatSync } from "node:fs";
import { extname, isAbsolute, join, resolve } from "node:path";
import { isWindows } from "../files/path-spelling.ts";

const BINARIES = [".com", ".exe"];
const BATCH_FILES = [".bat", ".cmd"];

export const isBatchFile = (file: string): boolean => isWindows() && BATCH_FILES.includes(extname(file).toLowerCase());

function isFile(path: string): boolean {
  try {
    // A program from the Microsoft Store is a kind of link that can't be followed.
    return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
  } catch {
    return false;
  }
}

function findOnWindows(command: string, cwd: string, endings: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(";").filter(isAbsolute);
  const places = /[\\/]/.test(command) ? [resolve(cwd, command)] : folders.map((folder) => join(folder, command));
  const hasEnding = endings.includes(extname(command).toLowerCase());
  return places.flatMap((place) => (hasEnding ? place : endings.map((ending) => place + ending))).find(isFile);
}

/** What to start for a command. Only Windows needs a search, and there it is undefined if nothing is found. */
export const findProgram = (command: string, cwd: string): string | undefined =>
  isWindows() ? findOnWindows(command, cwd, [...BINARIES, ...BATCH_FILES]) : command;

/** The same for git, which is started without a shell. */
export const findGit = (): string | undefined => (isWindows() ? findOnWindows("git", "", BINARIES) : "git");

const GIT_SETTINGS = /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+))$/;

/** Keeps the user's settings. Variables such as `GIT_INDEX_FILE` would send our commands to another repository. */
export function plainGitEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name) || GIT_SETTINGS.test(name));
  return { ...Object.fromEntries(kept), GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
}
