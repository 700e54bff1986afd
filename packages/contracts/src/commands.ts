import { isRecord } from "./shape.ts";

/** Asks which commands work only in Pi's terminal, so that a list for another surface can leave them out. */
export const TERMINAL_COMMANDS_CHANNEL = "pi-consort:terminal-commands";

export interface TerminalCommandsQuery {
  /** Takes a command's name, without the slash. Called before `emit` returns. */
  add(name: string): void;
}

export function isTerminalCommandsQuery(value: unknown): value is TerminalCommandsQuery {
  return isRecord(value) && typeof value.add === "function";
}
