// A word's value doesn't show how it was quoted, which decides what the shell can make of it.
import type { Command, Word } from "unbash";
import { isPathPattern } from "./options.ts";
import type { ShellWord } from "./word.ts";

/** The forms of `test` in which the operator's place is fixed. `?` is an operand. */
const PLAIN_TEST = /^(! )?(-[bcdefhLnprsSwxz] \?|\? (==?|!=|-(eq|ne|lt|le|gt|ge|nt|ot)) \?)$/;
const TEST_OPERATOR = /^(!|==?|!=|-[a-zA-Z]{1,2})$/;

const isPattern = ({ parts = [] }: Word): boolean => parts.some(({ type }) => type === "Glob");
/** Whatever files such a pattern matches, their names come after a fixed start that makes them no new option. */
const hasFixedStart = (pattern: string): boolean =>
  /^([\w./~]|--[\w-]+=)/.test(pattern) && isPathPattern(pattern.replace(/^--[\w-]+=/, ""));
const staysOneWord = ({ parts = [], text }: Word): boolean =>
  !text.includes("@") && parts.every(({ type }) => /^(Literal|SingleQuoted|DoubleQuoted)$/.test(type));

/** Whether this is a test such as `[ -f "$file" ]`, which is the same test whatever its variables hold. */
function isPlainTest([name, ...args]: readonly ShellWord[], node: Command): boolean {
  if (name !== "test" && (name !== "[" || args.at(-1) !== "]")) return false;
  const shape = args.slice(0, name === "[" ? -1 : undefined).map((arg) => (TEST_OPERATOR.test(arg ?? "") ? arg : "?"));
  return PLAIN_TEST.test(shape.join(" ")) && node.args.every((arg) => arg.type === "Word" && staysOneWord(arg));
}

/**
 * A command's words, as far as they matter to whether it only reads. A pattern such as `*.txt` becomes unknown,
 * since it matches a file named `-o.txt`. An expansion that can only be a value becomes an empty one.
 */
export function applyQuoting(words: readonly ShellWord[], node: Command): ShellWord[] {
  if (isPlainTest(words, node)) return words.map((word) => word ?? "");
  return words.map((word, index) => {
    const arg = node.args[index - 1];
    if (arg?.type === "Assignment") return `${arg.name}=`;
    return arg && isPattern(arg) && !hasFixedStart(arg.value) ? undefined : word;
  });
}
