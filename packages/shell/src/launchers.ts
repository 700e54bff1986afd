// What a command starts in its turn. `wrappers.ts` has the few cases in which that is all that it does.
import type { ShellWord } from "./word.ts";

/** A command by its words, a script for a shell, or code that can't be known before it runs. */
export type Launch = { words: ShellWord[] } | { script: string } | "unknown";

interface Syntax {
  /** The short options that take a value. */
  withValue?: string;
  /** The long options that take none. Any other needs `=`, or we can't tell its value from the command. */
  flags?: RegExp;
  /** The options with which it runs something that its words don't show. */
  hiding?: RegExp;
  /** How many words stand between its options and the command, such as a timeout's duration. */
  operands?: number;
}

const PREFIXES = new Map<string, Syntax>(
  Object.entries({
    builtin: {},
    busybox: {},
    chroot: { operands: 1 },
    command: {},
    doas: { withValue: "uC", hiding: /^-\w*s/ },
    env: { withValue: "uCa", flags: /^--(ignore-environment|null)$/, hiding: /^(-\w*S|--s)/ },
    exec: { withValue: "a" },
    flock: { withValue: "wE", flags: /^--(nonblock|shared|exclusive)$/, operands: 1 },
    ionice: { withValue: "cn" },
    nice: { withValue: "n" },
    nohup: {},
    setsid: { flags: /^--(fork|wait)$/ },
    stdbuf: { withValue: "ioe" },
    strace: { withValue: "abeEIoOpPsSuX" },
    sudo: { withValue: "CDghpRrTtUu", flags: /^--(preserve-env|non-interactive)$/, hiding: /^-[AbEHknS]*[is]/ },
    taskset: { operands: 1 },
    time: { withValue: "fo", flags: /^--(verbose|portability)$/ },
    timeout: { withValue: "ks", flags: /^--(foreground|preserve-status|verbose)$/, operands: 1 },
    xargs: { withValue: "adEILnPs", flags: /^--(null|no-run-if-empty|verbose)$/, hiding: /^(-\w*i|--rep)/ },
  }),
);

const SHELLS = new Set(["sh", "bash", "dash", "ash", "ksh", "zsh"]);
/** These run a string or change what a name means, in ways that we don't follow. */
const OPAQUE = new Set(["alias", "enable", "hash", "let", "mapfile", "parallel", "readarray", "script", "su", "watch"]);
const IS_STREAM = /^(-$|\/dev\/|\/proc\/)/;

interface Split {
  /** The value of each short option that has one, by its letter. */
  values: Map<string, ShellWord>;
  command: ShellWord[];
}

/** Undefined if it can't be told where the command starts. */
function skipOptions(
  { withValue = "", flags, hiding, operands = 0 }: Syntax,
  args: readonly ShellWord[],
): Split | undefined {
  const values = new Map<string, ShellWord>();
  let at = 0;
  for (let arg; (arg = args[at])?.startsWith("-") && args[at++] !== "--";) {
    if (hiding?.test(arg) || (arg.startsWith("--") && !arg.includes("=") && !flags?.test(arg))) return undefined;
    const letterAt = arg.startsWith("--") ? -1 : Array.from(arg).findIndex((letter) => withValue.includes(letter));
    if (letterAt > 0) values.set(arg.charAt(letterAt), arg.slice(letterAt + 1) || args[at++]);
  }
  at += operands;
  while (/^\w+=/.test(args[at] ?? "")) at++;
  // An expansion may become any number of words.
  const isSure = !args.slice(0, at).includes(undefined) && !args[at]?.startsWith("-");
  return isSure ? { values, command: args.slice(at) } : undefined;
}

/** Words that hold a placeholder are filled in later, as by `find -exec` and `xargs -I`. */
const withUnknown = (words: readonly ShellWord[], placeholder: string): ShellWord[] =>
  words.map((word) => (word?.includes(placeholder) ? undefined : word));

function launchedByPrefix(name: string, syntax: Syntax, args: readonly ShellWord[]): Launch[] {
  if (name === "command" && /^-\w*[vV]/.test(args[0] ?? "")) return [];
  const split = skipOptions(syntax, args);
  if (!split) return ["unknown"];
  const { values, command } = split;
  if (command.length === 0) return [];
  if (name !== "xargs") return [{ words: command }];
  const placeholder = values.get("I");
  return [{ words: placeholder ? withUnknown(command, placeholder) : [...command, undefined] }];
}

/** A script in a file counts as a program like any other, but one that comes through a pipe is unknown. */
function launchedByShell(args: readonly ShellWord[]): Launch[] {
  const takesValue = (index: number): boolean => /^([-+]\w*[oO]|--rcfile|--init-file)$/.test(args[index] ?? "");
  const first = args.findIndex((arg, index) => !/^[-+]./.test(arg ?? "") && !takesValue(index - 1));
  const options = first < 0 ? args : args.slice(0, first);
  const operand = args[first];
  const has = (letter: string): boolean => options.some((arg) => /^-\w+$/.test(arg ?? "") && arg?.includes(letter));
  if (options.includes("--version")) return [];
  if (operand === undefined || options.includes(undefined)) return ["unknown"];
  if (has("c")) return [{ script: operand }];
  return has("s") || IS_STREAM.test(operand) ? ["unknown"] : [];
}

function launchedByFind(args: readonly ShellWord[]): Launch[] {
  const launches: Launch[] = [];
  let command: ShellWord[] | undefined;
  for (const arg of args) {
    if (command && (arg === ";" || (arg === "+" && command.at(-1) === "{}"))) {
      launches.push({ words: withUnknown(command, "{}") });
      command = undefined;
    } else if (command) command.push(arg);
    else if (/^-(exec|ok)(dir)?$/.test(arg ?? "")) command = [];
  }
  // An expansion may hold an action of its own, or the end of one.
  return args.includes(undefined) ? [...launches, "unknown"] : launches;
}

/** `name` is the program's, without its folder. */
export function findLaunches(name: string, args: readonly ShellWord[]): Launch[] {
  const syntax = PREFIXES.get(name);
  if (syntax) return launchedByPrefix(name, syntax, args);
  if (SHELLS.has(name)) return launchedByShell(args);
  if (name === "find") return launchedByFind(args);
  const operands = args[0] === "--" ? args.slice(1) : args;
  const [first] = operands;
  if (name === "eval") return operands.includes(undefined) ? ["unknown"] : [{ script: operands.join(" ") }];
  if (name === "trap" && operands.length > 0) return first === undefined ? ["unknown"] : [{ script: first }];
  if (name === "source" || name === ".") return first === undefined || IS_STREAM.test(first) ? ["unknown"] : [];
  return OPAQUE.has(name) ? ["unknown"] : [];
}
