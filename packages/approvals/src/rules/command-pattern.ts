// What stands in `Bash(…)`, and whether a command is written just so.
import type { FoundCommand } from "@pi-consort/session-model/shell/commands";
import { parseShell } from "@pi-consort/session-model/shell/parse";
import type { ShellWord } from "@pi-consort/session-model/shell/word";
import { matchesWildcard } from "./wildcard.ts";

export interface CommandPattern {
  /** The program and its arguments, without their quotes. Just the program, if `isLiteral`. */
  words: string[];
  /** The ways to write it, as lines of words. */
  lines: string[];
  /** It sets a variable or has an expansion, so it is compared with the command as that was written. */
  isLiteral: boolean;
}

/** A space inside a word is not the end of the word. Otherwise a rule could match what a string only mentions. */
const joinWords = (words: readonly ShellWord[]): string =>
  words.map((word) => word?.replace(/\s/g, "\0") ?? "\x01").join(" ");
const tidy = (text: string): string => text.replace(/\s+/g, " ");
const withoutSystemFolder = (program: string): string => program.replace(/^(\/usr)?\/bin\//, "");

/** Gives the reason instead, if no command can match it. */
export function readCommandPattern(specifier: string): CommandPattern | string {
  const hasOldEnding = specifier.endsWith(":*");
  const text = hasOldEnding ? `${specifier.slice(0, -2).trimEnd()} *` : specifier;
  const { commands, isComplete } = parseShell(text);
  const [command] = commands;
  const written = command && tidy([...command.assignments, command.text].join(" "));
  if (!command || !isComplete || commands.length > 1 || written !== tidy(text))
    return "a command is split into its parts first, so a rule must be one plain command, with no pipe, && or redirection.";
  const [program = "*", ...args] = command.words;
  if (program.endsWith(":*")) return '":*" only counts at the end of a rule.';

  const known = args.filter((word) => word !== undefined);
  const isLiteral = command.assignments.length > 0 || command.words.includes(undefined);
  const words = [withoutSystemFolder(program), ...(isLiteral ? [] : known)];
  const line = isLiteral ? tidy(text) : joinWords(words);
  // `ls *` is also `ls` alone, and `npm run test:*` is also what it looks like.
  const endings = line.endsWith(" *") ? [" *", "", ...(hasOldEnding ? [":*"] : [])] : [];
  const lines = endings.length > 0 ? endings.map((ending) => line.slice(0, -2) + ending) : [line];
  return { words, lines, isLiteral };
}

/** `ignoresFolder` lets `./bin/rm` count as `rm`, which is right only for a rule that forbids. */
export function isWrittenAs(
  { lines, isLiteral }: CommandPattern,
  command: FoundCommand,
  ignoresFolder = false,
): boolean {
  const { program, name, args, text, assignments } = command;
  const programs = ignoresFolder ? [name, program] : [withoutSystemFolder(program)];
  const candidates = isLiteral
    ? [tidy([...assignments, text].join(" ")), ...(ignoresFolder ? [tidy(text)] : [])]
    : programs.map((one) => joinWords([one, ...args]));
  if (program === "git" && args[0] === "--no-pager") candidates.push(joinWords([program, ...args.slice(1)]));
  return lines.some((line) => candidates.some((candidate) => matchesWildcard(candidate, line)));
}
