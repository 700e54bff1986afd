import { hasOption, findOperands } from "./options.ts";

const READING = new Set(
  `blame cat-file check-ignore count-objects describe diff diff-files diff-index diff-tree for-each-ref grep log
  ls-files ls-tree merge-base name-rev rev-list rev-parse shortlog show show-ref status version`.split(/\s+/),
);

const LISTING_OPTION =
  /^(-[arvl]+|-n\d*|--(all|remotes|verbose|list|show-current|(no-)?(contains|merged|color|column)|points-at|sort|format)(=.*)?)$/;

/** `git branch` and `git tag` create whatever name they are given, unless an option makes it a filter. */
function onlyLists(args: readonly string[]): boolean {
  const filters = args.some((arg) => /^(-l|--list|--(no-)?(contains|merged)|--points-at)$/.test(arg));
  return args.every((arg) => (arg.startsWith("-") ? LISTING_OPTION.test(arg) : filters));
}

const READING_WHEN: Record<string, (args: readonly string[]) => boolean> = {
  branch: onlyLists,
  tag: onlyLists,
  remote: (args) => ["get-url", undefined].includes(findOperands(args)[0]),
  reflog: (args) => ["show", undefined].includes(findOperands(args)[0]),
  stash: ([action]) => action === "list" || action === "show",
  worktree: ([action]) => action === "list",
  config: (args) =>
    /^(-l|--list|--get(-all|-regexp)?|get|list)$/.test(
      args.find((arg) => !/^--(global|local|system)$/.test(arg)) ?? "",
    ),
};

export function gitOnlyReads(args: readonly string[]): boolean {
  let at = 0;
  // Any other option before the subcommand, such as `-c`, can name a program to run.
  while (/^(-C|-P|--no-pager|--no-optional-locks)$/.test(args[at] ?? "")) at += args[at] === "-C" ? 2 : 1;
  const [subcommand = "", ...rest] = args.slice(at);
  if (hasOption(rest, subcommand === "grep" ? "O" : "", "output", "ext-diff", "open-files-in-pager")) return false;
  if (subcommand === "--version" || READING.has(subcommand)) return true;
  return Object.hasOwn(READING_WHEN, subcommand) && READING_WHEN[subcommand]?.(rest) === true;
}
