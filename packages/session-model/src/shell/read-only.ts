import { parseShell, type ShellWord } from "./parse.ts";
import { ALWAYS_READING, READING_WHEN } from "./programs.ts";
import { unwrapCommand } from "./wrappers.ts";

/** Programs take their orders from variables in capitals, such as `PATH` or `GIT_PAGER`. */
export const HARMLESS_VARIABLE = /^([a-z_][a-z\d_]*|LANG|LC_[A-Z]+|TZ|NO_COLOR|COLUMNS)$/;
const MOST_WRAPPERS = 8;

/** Whether one simple command only reads, leaving aside its redirections and variables. */
export function commandOnlyReads([program, ...args]: readonly ShellWord[], depth = 0): boolean {
  if (program === undefined || depth > MOST_WRAPPERS) return false;
  const name = program.replace(/^(\/usr)?\/bin\//, "");
  if (ALWAYS_READING.has(name) || (name === "command" && args[0] === "-v")) return true;
  const inner = unwrapCommand(name, args);
  if (inner) return commandOnlyReads(inner, depth + 1);
  if (!args.every((arg) => arg !== undefined)) return false;
  if ((name === "sh" || name === "bash") && args[0] === "-c" && args.length === 2)
    return scriptOnlyReads(args[1] ?? "", depth + 1);
  return READING_WHEN.get(name)?.(args) ?? false;
}

function scriptOnlyReads(script: string, depth: number): boolean {
  const { commands, writtenFiles, variables, isComplete } = parseShell(script);
  return (
    isComplete &&
    writtenFiles.length === 0 &&
    variables.every((name) => HARMLESS_VARIABLE.test(name)) &&
    commands.every(({ words }) => commandOnlyReads(words, depth))
  );
}

/** True only if every part of a bash command is known to read and do nothing else. */
export function isReadOnlyCommand(command: string): boolean {
  return scriptOnlyReads(command, 0);
}
