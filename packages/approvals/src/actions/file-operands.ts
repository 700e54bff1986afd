// Which arguments of the shell's ordinary programs are files that they read or change.
import { parseArgs } from "node:util";
import type { FoundCommand } from "@pi-consort/session-model/shell/commands";
import type { ShellWord } from "@pi-consort/session-model/shell/word";

export interface Search {
  folders: string[];
  skipsHidden: boolean;
  skipsIgnored: boolean;
  followsLinks: boolean;
  /** Globs for the files that it keeps to, and for the files and folders that it leaves out. */
  include: string[];
  exclude: string[];
}

export interface FileOperands {
  read: ShellWord[];
  edit: ShellWord[];
  search?: Search | undefined;
  /** Where the paths start, if not in the shell's folder. */
  folder?: string | undefined;
}

const names = (list: string): Set<string> => new Set(list.split(/\s+/));
const PRINTS_FILES =
  names(`. base32 base64 bat batcat bzcat cat cmp column comm cut diff expand fmt fold gunzip gzip hd head hexdump
  iconv join less more nl od paste pr rev shuf sort source strings tac tail tar unexpand uniq xxd unzip xzcat zcat zip objdump readelf`);
/** Their first operand is a pattern or a script, unless an option gives it. */
const TAKES_PATTERN = names("ack ag awk egrep fgrep gawk grep jq mawk rg sed yq zgrep");
const COPIES = names("cp install ln mv rsync scp");
const CHANGES_FILES = names("chmod chown mkdir mv rm rmdir shred tee touch truncate unlink");
const GIT_PRINTS_FILES = names("annotate blame cat-file diff diff-files diff-index diff-tree grep log show");

interface Arguments {
  operands: string[];
  has: (...options: string[]) => boolean;
  valuesOf: (...options: string[]) => string[];
}

/** `withValue` are the options, by letter or by name, whose value may be the next argument. */
function readArguments(args: readonly ShellWord[], withValue = ""): Arguments {
  const options = Object.fromEntries([...names(withValue)].map((name) => [name, { type: "string" as const }]));
  const known = args.filter((arg) => arg !== undefined);
  const { tokens, positionals } = parseArgs({ args: known, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  return {
    operands: positionals,
    has: (...wanted) => given.some(({ name }) => wanted.includes(name)),
    valuesOf: (...wanted) => given.flatMap(({ name, value }) => (wanted.includes(name) ? (value ?? []) : [])),
  };
}

const GREP_VALUES = "e f m A B C regexp file max-count context after-context before-context";
const VALUE_OPTIONS = new Map([
  ["rg", `${GREP_VALUES} g t T r j M glob iglob type type-not replace max-depth color sort`],
  ["sed", "e f expression file"],
  ["jq", "f from-file arg argjson indent"],
  ...["awk", "gawk", "mawk"].map((name) => [name, "f v F"] as const),
]);

function describeSearch(name: string, { has, valuesOf }: Arguments, folders: string[]): Search | undefined {
  const isGrep = /^[efz]?grep$/.test(name);
  const recurses =
    has("r", "R", "recursive", "dereference-recursive") || valuesOf("d", "directories").includes("recurse");
  if (isGrep ? !recurses : !["rg", "ag", "ack", "git grep"].includes(name)) return undefined;
  const globs = valuesOf("g", "glob", "iglob");
  const include = [...valuesOf("include"), ...globs.filter((glob) => !glob.startsWith("!"))];
  const excluded = globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
  // For ripgrep, a glob or a type also brings back files that it would skip.
  const seesAll = isGrep || name === "ack" || globs.length > excluded.length || has("u", "unrestricted");
  return {
    folders: folders.length > 0 ? folders : ["."],
    skipsHidden: !seesAll && name !== "git grep" && !has("hidden", ".", "t", "type"),
    skipsIgnored: !seesAll && !has("no-ignore", "no-ignore-vcs", "no-index", "no-exclude-standard", "U"),
    followsLinks: has("R", "dereference-recursive", "follow") || (name === "rg" && has("L")),
    include: has("iglob") ? [] : include,
    exclude: [...valuesOf("exclude", "exclude-dir"), ...excluded],
  };
}

function readPatternCommand(name: string, args: readonly ShellWord[]): FileOperands {
  const given = readArguments(args, VALUE_OPTIONS.get(name) ?? `${GREP_VALUES} d include exclude exclude-dir`);
  if (name === "rg" && given.has("files")) return { read: [], edit: [] };
  const patternFiles = given.valuesOf("f", "file", "from-file");
  const hasPattern = patternFiles.length > 0 || (name !== "jq" && given.has("e", "regexp", "expression"));
  const files = given.operands.slice(hasPattern ? 0 : 1);
  const edit = name === "sed" && given.has("i", "in-place") ? files : [];
  return { read: [...files, ...patternFiles], edit, search: describeSearch(name, given, files) };
}

function readGitCommand(args: readonly ShellWord[]): FileOperands | undefined {
  const at = args.findIndex((arg, index) => !arg?.startsWith("-") && !/^-[Cc]$/.test(args[index - 1] ?? ""));
  const [subcommand = "", ...rest] = args.slice(at);
  if (!GIT_PRINTS_FILES.has(subcommand)) return undefined;
  const [folder] = readArguments(args.slice(0, at), "C c").valuesOf("C");
  if (subcommand === "grep") return { ...readPatternCommand("git grep", rest), folder };
  const given = readArguments(rest, "S G n grep author format pretty");
  if (subcommand === "log" && !given.has("p", "u", "patch", "L")) return undefined;
  // `HEAD:.env` is the file as it was committed.
  return { read: given.operands.map((word) => word.replace(/^[^:]*:(?![!^(])/, "")), edit: [], folder };
}

function readKnownWords({ name, args }: FoundCommand): FileOperands | undefined {
  if (name === "git") return readGitCommand(args);
  if (TAKES_PATTERN.has(name)) return readPatternCommand(name, args);
  const after = (start: string): string[] =>
    args.flatMap((arg) => (arg?.startsWith(start) ? arg.slice(start.length) : []));
  if (name === "dd") return { read: after("if="), edit: after("of=") };
  if (!PRINTS_FILES.has(name) && !COPIES.has(name) && !CHANGES_FILES.has(name)) return undefined;
  const { operands, has, valuesOf } = readArguments(args, name === "sort" ? "o output" : "exclude from-file to-file");
  if (COPIES.has(name)) return { read: operands.slice(0, -1), edit: operands.slice(name === "mv" ? 0 : -1) };
  if (CHANGES_FILES.has(name)) return { read: [], edit: operands };
  const walksFolders = name === "diff" && has("r", "recursive");
  const search = {
    folders: operands,
    skipsHidden: false,
    skipsIgnored: false,
    followsLinks: true,
    include: [],
    exclude: valuesOf("exclude"),
  };
  return {
    read: [...operands, ...valuesOf("from-file", "to-file")],
    edit: valuesOf("o", "output"),
    search: walksFolders ? search : undefined,
  };
}

/** Undefined for a program that is not known to open its arguments. */
export function findFileOperands(command: FoundCommand): FileOperands | undefined {
  const found = readKnownWords(command);
  const { name, args } = command;
  if (!found || !args.includes(undefined)) return found;
  const changesFiles =
    CHANGES_FILES.has(name) || COPIES.has(name) || args.some((arg) => name === "sed" && arg?.startsWith("-i"));
  return {
    ...found,
    read: CHANGES_FILES.has(name) && !COPIES.has(name) ? found.read : [...found.read, undefined],
    edit: changesFiles ? [...found.edit, undefined] : found.edit,
    // The unknown word may be the only file, and then nothing is searched.
    search: undefined,
  };
}
