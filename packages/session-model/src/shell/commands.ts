import { findLaunches, type Launch } from "./launchers.ts";
import { parseShell, type ShellWord } from "./parse.ts";

/** Far above any real command. What is wrapped more often than this counts as unknown. */
const MOST_LAUNCH_DEPTH = 12;

export interface FoundCommands {
  /** Each by its words, with the program's name first and without its folder. A wrapper comes before what it runs. */
  commands: [name: string, ...args: ShellWord[]][];
  /** False if something else may run too. */
  isComplete: boolean;
}

/** Builtins that take a variable's name, in which `a[$(…)]` runs a command. */
const NAMES_VARIABLES = new Set(["[", "declare", "local", "printf", "read", "test", "typeset", "unset", "wait"]);
const isPattern = (word: string): boolean => word !== "[" && /[*?[]/.test(word);

/** Every command that a bash script may run, also through `sudo`, `xargs`, `sh -c` and their kin. */
export function findCommands(script: string): FoundCommands {
  const found: FoundCommands = { commands: [], isComplete: true };

  function follow(launch: Launch, depth: number): void {
    if (launch === "unknown" || depth > MOST_LAUNCH_DEPTH) found.isComplete = false;
    else if ("words" in launch) followCommand(launch.words, depth);
    else {
      const { commands, isComplete } = parseShell(launch.script);
      found.isComplete &&= isComplete;
      for (const words of commands) followCommand(words, depth);
    }
  }

  function followCommand([program, ...args]: readonly ShellWord[], depth: number): void {
    if (program === undefined || isPattern(program)) return follow("unknown", depth);
    const name = program.slice(program.lastIndexOf("/") + 1);
    found.commands.push([name, ...args]);
    if (NAMES_VARIABLES.has(name) && args.some((arg) => /^[^[]*\w\[[^]*[$`]/.test(arg ?? ""))) found.isComplete = false;
    for (const launch of findLaunches(name, args)) follow(launch, depth + 1);
  }

  follow({ script }, 0);
  return found;
}
