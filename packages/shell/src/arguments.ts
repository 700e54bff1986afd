import { parseArgs } from "node:util";
import type { ShellWord } from "./word.ts";

export const names = (list: string): Set<string> => new Set(list.split(/\s+/));

export interface Arguments {
  operands: string[];
  options: { name: string; value?: string | undefined }[];
  has: (...options: string[]) => boolean;
  valuesOf: (...options: string[]) => string[];
}

/** `withValue` are the options, by letter or by name, whose value may be the next argument. */
export function readArguments(args: readonly ShellWord[], withValue = ""): Arguments {
  const syntax = Object.fromEntries([...names(withValue)].map((name) => [name, { type: "string" as const }]));
  const known = args.filter((arg) => arg !== undefined);
  const { tokens, positionals } = parseArgs({ args: known, options: syntax, strict: false, tokens: true });
  const options = tokens.filter((token) => token.kind === "option");
  return {
    operands: positionals,
    options,
    has: (...wanted) => options.some(({ name }) => wanted.includes(name)),
    valuesOf: (...wanted) => options.flatMap(({ name, value }) => (wanted.includes(name) ? (value ?? []) : [])),
  };
}
