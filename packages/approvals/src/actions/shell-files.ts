// The files that a script reads and changes, through redirections and through the programs that we know.
import { existsSync, globSync } from "node:fs";
import { isAbsolute, resolve, sep } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import type { FoundCommands } from "@pi-consort/shell/commands";
import type { ShellWord } from "@pi-consort/shell/word";
import type { FilePath } from "../rules/path-pattern.ts";
import type { Access } from "../rules/rule.ts";
import type { FileAction, Scope } from "./action.ts";
import { type FileOperands, findFileOperands } from "./file-operands.ts";
import { isFolder, listSearchedFiles } from "./searched-files.ts";
import type { Search } from "./searches.ts";
import { findShellFolders, type ShellFolders, toSystemPath } from "./shell-folders.ts";
import { findTeeFiles } from "./wrappers.ts";

/** Far above any real command. More files than this count as unknown. */
const MAX_NAMED_FILES = 5000;
const MAX_SEARCHES = 20;

/** The files that a word stands for, in each folder that it may start from. Undefined where they are unknown. */
type Candidates = (FilePath[] | undefined)[];

function expandWord(word: string, folder: string): FilePath[] {
  // Without `globstar`, bash reads `**` as `*`.
  const matches = /[*?[]/.test(word) ? globSync(word.replace(/\*+/g, "*"), { cwd: folder }) : [];
  return [word, ...matches].map((path) => ({
    given: resolve(folder, path),
    real: followLinks(isAbsolute(path) ? path : folder + sep + path),
  }));
}

function findCandidates(access: Access, given: ShellWord, { possible, hasUnknown }: ShellFolders): Candidates {
  const word = toSystemPath(given);
  if (word === undefined) return [undefined];
  if (isAbsolute(word)) return [expandWord(word, sep)];
  const all = possible.map((folder) => expandWord(word, folder));
  const existing = access === "read" ? all.filter((files) => files.some(({ real }) => existsSync(real))) : [];
  return [...(existing.length > 0 ? existing : all), ...(hasUnknown ? [undefined] : [])];
}

function toActions(access: Access, label: string, candidates: Candidates): FileAction[] {
  const isCertain = candidates.length === 1;
  return candidates.map((files) => ({ kind: "file", access, label, files, isCertain, needsPermission: false }));
}

function findSearchActions(label: string, search: Search, folders: ShellFolders): FileAction[] {
  const listFiles = (roots: FilePath[] | undefined): FilePath[] | undefined => {
    const lists = roots?.filter(({ real }) => isFolder(real)).map((root) => listSearchedFiles(root, search));
    return lists?.every((files) => files !== undefined) ? lists.flat() : undefined;
  };
  return search.folders
    .flatMap((word) => toActions("read", label, findCandidates("read", word, folders).map(listFiles)))
    .map((action) => ({ ...action, isSearch: true }));
}

/** We apply few of `find`'s tests, so a file among these may well be left out. */
function findGivenActions(label: string, given: Search, folders: ShellFolders): FileAction[] {
  const starts = given.folders.flatMap((word) => toActions("read", label, findCandidates("read", word, folders)));
  return [...starts, ...findSearchActions(label, given, folders)].map((action) => ({ ...action, isCertain: false }));
}

function findRedirectActions(target: ShellWord, folders: ShellFolders): FileAction[] {
  const label = target === undefined ? "writing a file whose name is not known yet" : `writing ${target}`;
  const candidates = findCandidates("edit", target, { ...folders, hasUnknown: folders.hasUnknown || folders.mayClimb });
  return toActions("edit", label, candidates).map((action) => ({ ...action, needsPermission: true }));
}

export function findFileActions(script: string, found: FoundCommands, { cwd, watched }: Scope): FileAction[] {
  const written = [...found.writtenFiles, ...found.commands.flatMap((command) => findTeeFiles(command) ?? [])];
  if (watched.size === 0 && written.length === 0) return [];
  const shellFolders = findShellFolders(script, found.commands, cwd);
  const redirects = written.flatMap((target) => findRedirectActions(target, shellFolders));
  const uses: (FileOperands & { label: string })[] = [
    ...found.readFiles.map((file) => ({ label: `< ${file ?? "…"}`, read: [file], edit: [] })),
    ...found.commands.flatMap((command) => {
      const operands = findFileOperands(command);
      return operands ? { ...operands, label: command.text } : [];
    }),
  ];
  const named = uses.reduce((sum, { read, edit }) => sum + read.length + edit.length, 0);
  if (named > MAX_NAMED_FILES || uses.filter(({ search, given }) => search ?? given).length > MAX_SEARCHES)
    return [
      ...redirects,
      ...[...watched].flatMap((access) => toActions(access, "too many files to check", [undefined])),
    ];

  const others = uses.flatMap(({ label, search, given, folder = ".", ...words }) => {
    const folders = {
      ...shellFolders,
      possible: shellFolders.possible.map((from) => resolve(from, toSystemPath(folder) ?? ".")),
    };
    return [...watched].flatMap((access) => [
      ...words[access].flatMap((word) => toActions(access, label, findCandidates(access, word, folders))),
      ...(search && access === "read" ? findSearchActions(label, search, folders) : []),
      ...(given && access === "read" ? findGivenActions(label, given, folders) : []),
    ]);
  });
  return [...redirects, ...others];
}
