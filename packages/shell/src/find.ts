import type { ShellWord } from "./word.ts";

const WRITING_ACTION = /^-(delete|ok|fls|fprint|files0-from)/;
/** To these a path is only a file to read, or fails their check as a script. */
const TAKES_PATHS = new Set(["file", "rg", "sed", "sort"]);

/** A found path begins with a starting point, so it is never an option. All else about it is unknown. */
function fillInPaths(command: readonly string[]): ShellWord[] {
  const path = TAKES_PATHS.has(command[0] ?? "") ? "./found" : undefined;
  return command.map((word) => (word === "{}" ? path : word.includes("{}") ? undefined : word));
}

/** The commands of each `-exec`, or undefined if `find` itself may write. */
export function listFindCommands(args: readonly string[]): ShellWord[][] | undefined {
  if (args.some((arg) => WRITING_ACTION.test(arg))) return undefined;
  const commands: ShellWord[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (!open) open = /^-exec(dir)?$/.test(arg) ? [] : undefined;
    else if (arg === ";" || (arg === "+" && open.at(-1)?.includes("{}"))) {
      commands.push(fillInPaths(open));
      open = undefined;
    } else open.push(arg);
  }
  return open ? undefined : commands;
}
