// Programs that do nothing but run another command.
import type { ShellWord } from "./word.ts";
import { setsHarmlessVariable } from "./variables.ts";

/** The options of each that change nothing of what runs, each with its value if it takes one. */
const HARMLESS_OPTIONS = new Map<string, RegExp>(
  Object.entries({
    command: /^$/,
    nice: /^(-n ?-?\d+ )?$/,
    stdbuf: /^(-[ioe][L0] )+$/,
    timeout: /^((-k|-s) \w+ |--(foreground|preserve-status) )*[\d.]+[smhd]? $/,
    xargs: /^(-[0rt]+ |--(null|no-run-if-empty) |-[nLP] ?\d+ |-I ?\{\} |-d ?\\n )*$/,
  }),
);

/** No wrapper needs more words than this for its options. */
const MAX_OPTIONS = 8;

/** xargs adds arguments that only its input knows, at the end or in place of `{}`. */
const withInput = (command: readonly ShellWord[]): ShellWord[] => [
  ...command.map((word) => (word?.includes("{}") ? undefined : word)),
  undefined,
];

/** The command that a wrapper runs, or undefined if this is no wrapper, or has options that we don't know. */
export function unwrapCommand(name: string, args: readonly ShellWord[]): ShellWord[] | undefined {
  if (name === "env") {
    const start = args.findIndex((word) => !setsHarmlessVariable(word ?? ""));
    return start < 0 ? undefined : args.slice(start);
  }
  const harmless = HARMLESS_OPTIONS.get(name);
  for (let taken = 0; harmless && taken < Math.min(args.length, MAX_OPTIONS); taken++) {
    // A word with a space in it must not pass for two.
    const options = args.slice(0, taken).map((word) => `${word?.replaceAll(" ", "?") ?? "?"} `);
    if (args[taken]?.startsWith("-") !== false || !harmless.test(options.join(""))) continue;
    return name === "xargs" ? withInput(args.slice(taken)) : args.slice(taken);
  }
  return undefined;
}
