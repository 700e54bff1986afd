// Which programs only read, and with which arguments. A program that is not here is never taken to only read.
import { gitOnlyReads } from "./git.ts";
import { hasOption, findOperands } from "./options.ts";

/** No argument makes these write or run anything. */
export const ALWAYS_READING = new Set(
  `: basename cat cd cksum cmp column comm cut df diff dirname du echo egrep expand false fgrep fold grep head hexdump
  id jq ls md5sum nl nproc od paste printenv ps pwd readlink realpath rev seq sha1sum sha256sum sha512sum shasum stat
  strings tac tail tr true type uname wc which whoami`.split(/\s+/),
);

const SED_ADDRESS = String.raw`(?:\d+|\$|/(?:[^/\\[\n]|\\.|\[[^\]/\n]*\])*/I?)`;
const SED_PART = String.raw`(?:(?!\1)(?:[^\\[\n]|\[[^\]/|#,\n]*\])|\\.)*`;
/** One command that prints, deletes, quits or substitutes. Left out are `w` and `e`, and the flags of the same names. */
const SED_COMMAND = new RegExp(
  String.raw`\s*(?:${SED_ADDRESS}(?:,(?:${SED_ADDRESS}|\+\d+))?)? *!?(?:[pdq=]|s([/|#,])${SED_PART}\1(?:(?!\1)[^\\\n]|\\.)*\1[gpIi\d]*) *(?:[;\n]|$)`,
  "gy",
);

function sedOnlyReads(args: readonly string[]): boolean {
  const options = args.filter((arg) => arg.startsWith("-"));
  if (!options.every((option) => /^(-[nErsuz]*e?|--quiet|--silent|--regexp-extended)$/.test(option))) return false;
  const given = args.filter((_arg, index) => /^-[^-]*e$/.test(args[index - 1] ?? ""));
  const scripts = given.length > 0 ? given : findOperands(args).slice(0, 1);
  return scripts.every((script) => script.length < 1000 && script.replace(SED_COMMAND, "") === "");
}

function awkOnlyReads(args: readonly string[]): boolean {
  if (args.some((arg) => /^-[^Fv]/.test(arg))) return false;
  const [program = ""] = findOperands(args, ["-F", "-v"]);
  const redirects = program.includes("print") && program.lastIndexOf(">") > program.indexOf("print");
  return !redirects && !/system|getline|@|\|/.test(program.replaceAll("||", ""));
}

/** A second file is where `uniq` and `xxd` write, and a pattern may stand for two. */
function namesOneFile(args: readonly string[], optionsWithValue: readonly string[]): boolean {
  const files = findOperands(args, optionsWithValue);
  return files.length < 2 && !/[*?[]/.test(files[0] ?? "");
}

const testOnlyReads = (args: readonly string[]): boolean => !args.includes("-v") && !args.includes("-R");
const fdOnlyReads = (args: readonly string[]): boolean => !hasOption(args, "xX", "exec", "exec-batch");

/** These only read unless an argument says otherwise, so every argument must be known. */
export const READING_WHEN = new Map<string, (args: readonly string[]) => boolean>(
  Object.entries({
    "[": testOnlyReads,
    awk: awkOnlyReads,
    date: (args) => args.every((arg) => /^(\+|-[uR]$|-I|--(utc$|iso-8601|rfc-))/.test(arg)),
    fd: fdOnlyReads,
    fdfind: fdOnlyReads,
    file: (args) => !hasOption(args, "C", "compile"),
    find: (args) => !args.some((arg) => /^-(delete|exec|ok|fls|fprint)/.test(arg)),
    git: gitOnlyReads,
    printf: ([format = ""]) => !format.startsWith("-v") && !/%[^a-zA-Z%]*n/.test(format),
    rg: (args) => !args.some((arg) => /^--(pre|hostname-bin)(=|$)/.test(arg)),
    sed: sedOnlyReads,
    sort: (args) => !hasOption(args, "o", "output", "compress-program"),
    test: testOnlyReads,
    tree: (args) => !hasOption(args, "oR"),
    uniq: (args) => namesOneFile(args, ["-f", "-s", "-w"]),
    xxd: (args) => namesOneFile(args, ["-c", "-g", "-l", "-s"]),
  } satisfies Record<string, (args: readonly string[]) => boolean>),
);
