import { findOperands, isPathPattern } from "./options.ts";

const MAX_PROGRAM_CHARACTERS = 4000;
const STRING = /"(?:[^"\\\n]|\\.)*"/g;
/** What runs a command or loads code, and how gawk can be made to open a connection. */
const REACHES_OUT = /system|getline|@|ARGV|SYMTAB|\\\n/;

function printsOnlyToOutput(program: string): boolean {
  const code = program.replace(STRING, '""').replaceAll("||", "");
  // A quote in a regular expression or a comment starts no string, so then we can't tell where a statement ends.
  if (/[/#]/.test(code)) return !/print[^]*[>|]/.test(program.replaceAll("||", ""));
  return !/print[^;}]*[>|]/.test(code);
}

export function awkOnlyReads(args: readonly string[]): boolean {
  if (args.some((arg) => /^(-[^Fv]|\/inet)/.test(arg))) return false;
  const [program = ""] = findOperands(args, ["-F", "-v"]);
  if (args.slice(0, args.indexOf(program) + 1).some(isPathPattern)) return false;
  return program.length < MAX_PROGRAM_CHARACTERS && !REACHES_OUT.test(program) && printsOnlyToOutput(program);
}
