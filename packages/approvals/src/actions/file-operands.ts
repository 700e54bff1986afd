// Which arguments of the shell's ordinary programs are files that they read or change.
import { basename, join } from "node:path";
import type { FoundCommand } from "@pi-consort/shell/commands";
import type { ShellWord } from "@pi-consort/shell/word";
import { type Arguments, names, readArguments } from "@pi-consort/shell/arguments";
import { describeGitGrep, describeGrep, describeRipgrep, findSourceOfNames, type Search } from "./searches.ts";

export interface FileOperands {
  read: ShellWord[];
  edit: ShellWord[];
  search?: Search | undefined;
  /** The files whose names `find` or `xargs` may give it. */
  given?: Search | undefined;
  /** Where the paths start, if not in the shell's folder. */
  folder?: string | undefined;
}

const PRINTS_FILES =
  names(`. base32 base64 bat batcat bzcat cat cmp column comm cut diff expand fmt fold gunzip gzip hd head hexdump
  iconv join less more nl od paste pr rev shuf sort source strings tac tail tar unexpand uniq xxd unzip xzcat zcat zip objdump readelf`);
/** Their first operand is a pattern or a script, unless an option gives it. */
const TAKES_PATTERN = names("ack ag awk egrep fgrep gawk grep jq mawk rg sed yq zgrep");
const COPIES = names("cp install ln mv rsync scp");
const CHANGES_FILES = names("chmod chown mkdir mv rm rmdir shred tee touch truncate unlink");
const GIT_PRINTS_FILES = names("annotate blame cat-file diff diff-files diff-index diff-tree grep log show");

const GREP_VALUES = "e f m A B C regexp file max-count context after-context before-context";
const VALUE_OPTIONS = new Map([
  ["rg", `${GREP_VALUES} g t T r j M glob iglob type type-not replace max-depth color sort`],
  ["sed", "e f expression file"],
  ["jq", "f from-file arg argjson indent"],
  ...["awk", "gawk", "mawk"].map((name) => [name, "f v F"] as const),
]);

const SEARCHES = new Map([
  ...["grep", "egrep", "fgrep", "zgrep"].map((name) => [name, describeGrep] as const),
  ["rg", describeRipgrep],
  ["git grep", describeGitGrep],
  ...["ag", "ack"].map(
    (name) =>
      [name, (_given: Arguments, folders: string[]) => ({ folders: folders.length > 0 ? folders : ["."] })] as const,
  ),
]);

function readPatternCommand(name: string, args: readonly ShellWord[]): FileOperands {
  const given = readArguments(args, VALUE_OPTIONS.get(name) ?? `${GREP_VALUES} d include exclude exclude-dir`);
  if (name === "rg" && given.has("files")) return { read: [], edit: [] };
  const patternFiles = given.valuesOf("f", "file", "from-file");
  const hasPattern = patternFiles.length > 0 || (name !== "jq" && given.has("e", "regexp", "expression"));
  const files = given.operands.slice(hasPattern ? 0 : 1);
  const edit = name === "sed" && given.has("i", "in-place") ? files : [];
  return { read: [...files, ...patternFiles], edit, search: SEARCHES.get(name)?.(given, files) };
}

function readGitCommand(args: readonly ShellWord[]): FileOperands | undefined {
  const at = args.findIndex((arg, index) => !arg?.startsWith("-") && !/^-[Cc]$/.test(args[index - 1] ?? ""));
  const [subcommand = "", ...rest] = args.slice(at);
  if (!GIT_PRINTS_FILES.has(subcommand)) return undefined;
  const [folder] = readArguments(args.slice(0, at), "C c").valuesOf("C");
  if (subcommand === "grep") return { ...readPatternCommand("git grep", rest), folder };
  const given = readArguments(rest, "S G n grep author format pretty");
  if (subcommand === "log" && !given.has("p", "u", "patch", "L")) return undefined;
  if (given.has("no-index")) return { read: given.operands, edit: [], search: { folders: given.operands }, folder };
  // `HEAD:.env` is the file as it was committed.
  return { read: given.operands.map((word) => word.replace(/^[^:]*:(?![!^(])/, "")), edit: [], folder };
}

function readCopyCommand(name: string, args: readonly ShellWord[]): FileOperands {
  const { operands, valuesOf } = readArguments(args, name === "rsync" ? "exclude" : "t target-directory");
  const [target = operands.pop() ?? ""] = valuesOf("t", "target-directory");
  // The target may be a folder.
  const copies = operands.map((source) => join(target, basename(source)));
  return { read: operands, edit: [target, ...copies, ...(name === "mv" ? operands : [])] };
}

function readKnownWords({ name, args }: FoundCommand): FileOperands | undefined {
  if (name === "git") return readGitCommand(args);
  if (TAKES_PATTERN.has(name)) return readPatternCommand(name, args);
  const after = (start: string): string[] =>
    args.flatMap((arg) => (arg?.startsWith(start) ? arg.slice(start.length) : []));
  if (name === "dd") return { read: after("if="), edit: after("of=") };
  if (!PRINTS_FILES.has(name) && !COPIES.has(name) && !CHANGES_FILES.has(name)) return undefined;
  if (COPIES.has(name)) return readCopyCommand(name, args);
  const { operands, valuesOf } = readArguments(args, name === "sort" ? "o output" : "exclude from-file to-file");
  if (CHANGES_FILES.has(name)) return { read: [], edit: operands };
  return {
    read: [...operands, ...valuesOf("from-file", "to-file")],
    edit: valuesOf("o", "output"),
    search: name === "diff" ? { folders: operands, followsLinks: true } : undefined,
  };
}

/** Undefined for a program that is not known to open its arguments. */
export function findFileOperands(command: FoundCommand): FileOperands | undefined {
  const found = readKnownWords(command);
  const { name, args } = command;
  if (!found || !args.includes(undefined)) return found;
  const changesFiles =
    CHANGES_FILES.has(name) || COPIES.has(name) || args.some((arg) => name === "sed" && arg?.startsWith("-i"));
  const given = changesFiles ? undefined : findSourceOfNames(command);
  if (given) return { ...found, search: undefined, given };
  return {
    ...found,
    read: CHANGES_FILES.has(name) && !COPIES.has(name) ? found.read : [...found.read, undefined],
    edit: changesFiles ? [...found.edit, undefined] : found.edit,
    // The unknown word may be the only file, and then nothing is searched.
    search: undefined,
  };
}
