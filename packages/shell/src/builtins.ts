// The builtins that change only the shell itself, in ways that leave the later commands what they seem.
import { findOperands, hasOnlyOptions, hasWildcard, isPathPattern } from "./options.ts";
import type { ShellWord } from "./word.ts";
import { HARMLESS_VARIABLE, setsHarmlessVariable } from "./variables.ts";

const isHarmlessName = (name: string): boolean => HARMLESS_VARIABLE.test(name);

/** `-v` and `-R` take a variable's name, in which `a[$(…)]` runs a command. */
const testOnlyReads = (args: readonly string[]): boolean => !args.includes("-v") && !args.includes("-R");

/** `-v` and `%n` set a variable. What follows the format is only data. */
export function printfOnlyPrints([first, second]: readonly ShellWord[]): boolean {
  const format = first === "--" ? second : first;
  if (format === undefined || isPathPattern(format)) return false;
  return !format.startsWith("-v") && !/%[^a-zA-Z%]*[hjlLtz]*n/.test(format);
}

export const READING_BUILTINS: Record<string, (args: readonly string[]) => boolean> = {
  "[": testOnlyReads,
  export: (args) => args.every((arg) => isHarmlessName(arg) || setsHarmlessVariable(arg)),
  // After `pushd -n`, `~1` can stand for any word.
  pushd: (args) => findOperands(args).length === args.length,
  read: (args) =>
    !args.some(hasWildcard) && hasOnlyOptions(args, /^-[rd]$/) && findOperands(args, ["-d"]).every(isHarmlessName),
  // Others change how later commands are read: after `set -k`, an argument can set `PATH`.
  set: (args) => /^([-+](?=\w)[eEuvx]*(o (pipefail|errexit|nounset|xtrace))? )*$/.test([...args, ""].join(" ")),
  shopt: (args) => /^-[su] globstar$/.test(args.join(" ")),
  test: testOnlyReads,
  unset: (args) => args.every(isHarmlessName),
  wait: (args) => args.length === 0,
};
