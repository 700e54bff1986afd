import { findOperands, hasOnlyOptions, hasOption, hasWildcard } from "./options.ts";
import type { ShellWord } from "./word.ts";

const READING = new Set(
  `annotate blame cat-file check-attr check-ignore cherry count-objects describe diff diff-files diff-index diff-tree
  for-each-ref grep log ls-files ls-tree merge-base name-rev range-diff rev-list rev-parse shortlog show show-branch
  show-ref status version whatchanged`.split(/\s+/),
);
const TAKES_PATHS = new Set(["diff", "grep", "log", "ls-files", "show", "status"]);

const LISTING_OPTION =
  /^(-[arvl]+|-n\d*|--(all|remotes|verbose|list|show-current|(no-)?(contains|merged|color|column)|points-at)(=.*)?|--(sort|format)=.*)$/;

/** `git branch` and `git tag` create whatever name they are given, unless an option makes it a filter. */
function onlyLists(args: readonly string[]): boolean {
  const filters = args.some((arg) => /^(-l|--list|--(no-)?(contains|merged)|--points-at)$/.test(arg));
  return args.every((arg) => (arg.startsWith("-") ? LISTING_OPTION.test(arg) : filters));
}

function configOnlyReads(args: readonly string[]): boolean {
  const [first = "", ...rest] = args.filter((arg) => !/^--(global|local|system|show-(origin|scope))$/.test(arg));
  // A key alone is looked up, but anything after it is its new value.
  if (/^\w[\w.-]*\.[\w-]+$/.test(first)) return args.indexOf(first) === args.length - 1;
  return /^(-l|--list|--get(-all|-regexp)?|get|list)$/.test(first) && hasOnlyOptions(rest, /^--(all|name-only)$/);
}

const READING_WHEN: Record<string, (args: readonly string[]) => boolean> = {
  branch: onlyLists,
  tag: onlyLists,
  config: configOnlyReads,
  remote: (args) => ["get-url", undefined].includes(findOperands(args)[0]),
  reflog: (args) => /^(show|list|HEAD)$/.test(findOperands(args, ["-n"])[0] ?? "show"),
  stash: ([action]) => action === "list" || action === "show",
  submodule: ([action]) => action === "status",
  "symbolic-ref": (args) => /^((--short|-q) )*[\w/]+$/.test(args.join(" ")),
  worktree: ([action]) => action === "list",
};

/** Most other settings can name a program to run. */
const HARMLESS_SETTING = /^(color\.\w+=\w+|core\.quotepath=\w+|core\.pager=cat)$/i;

function skipHarmlessOptions(args: readonly string[]): string[] {
  for (let at = 0; ; at++) {
    const [option = "", value = ""] = [args[at], args[at + 1]];
    // A pattern may stand for a folder and a subcommand.
    if ((option === "-C" && !hasWildcard(value)) || (option === "-c" && HARMLESS_SETTING.test(value))) at++;
    else if (!/^(-P|--no-pager|--no-optional-locks)$/.test(option)) return args.slice(at);
  }
}

/** After any other option, a `--` might be that option's value. */
const ENDS_ITSELF = /^([^-]|-\d+$|-p$|--[\w-]+=|--(cached|follow|name-only|oneline|short|staged|stat)$)/;

export function gitOnlyReads(words: readonly ShellWord[]): boolean {
  const firstUnknown = words.indexOf(undefined);
  const known = words.slice(0, firstUnknown < 0 ? undefined : firstUnknown).filter((word) => word !== undefined);
  const [subcommand = "", ...rest] = skipHarmlessOptions(known);
  if (hasOption(rest, subcommand === "grep" ? "O" : "", "output", "ext-diff", "open-files-in-pager")) return false;
  if (firstUnknown >= 0) {
    // What follows `--` is a path, whatever it turns out to be.
    const end = rest.indexOf("--");
    return TAKES_PATHS.has(subcommand) && end >= 0 && ENDS_ITSELF.test(rest[end - 1] ?? subcommand);
  }
  if (subcommand === "--version" || READING.has(subcommand)) return true;
  return Object.hasOwn(READING_WHEN, subcommand) && READING_WHEN[subcommand]?.(rest) === true;
}
