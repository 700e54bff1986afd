// Programs that do nothing but run another command.
import type { ShellWord } from "./parse.ts";

/** The options of each that change nothing of what runs, each with its value if it takes one. */
const HARMLESS_OPTIONS = new Map<string, RegExp>(
  Object.entries({
    command: /^$/,
    env: /^$/,
    nice: /^(-n ?-?\d+ )?$/,
    timeout: /^((-k|-s) \w+ |--(foreground|preserve-status) )*[\d.]+[smhd]? $/,
    xargs: /^(-[0rt] |-[nLP] ?\d+ |-I ?\{\} )*$/,
  }),
);

/** No wrapper needs more words than this for its options. */
const MOST_OPTIONS = 8;

/** The command that a wrapper runs, or undefined if this is no wrapper, or has options that we don't know. */
export function unwrapCommand(name: string, args: readonly ShellWord[]): ShellWord[] | undefined {
  const harmless = HARMLESS_OPTIONS.get(name);
  for (let taken = 0; harmless && taken < Math.min(args.length, MOST_OPTIONS); taken++) {
    const options = args.slice(0, taken).map((word) => `${word ?? "?"} `);
    if (args[taken]?.startsWith("-") !== false || !harmless.test(options.join(""))) continue;
    // xargs adds arguments that only its input knows.
    return name === "xargs" ? [...args.slice(taken), undefined] : args.slice(taken);
  }
  return undefined;
}
