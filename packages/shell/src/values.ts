// What an expansion can become, where the script itself says so: `{a,b}`, `$HOME`, or the variable of `for f in *.ts`.
import type { SyntaxNode, Word, WordPart } from "unbash";
import { readWord, type ShellWord } from "./word.ts";

const MAX_VALUES = 200;

/** The values of each variable. Undefined for one that may have any. */
type Variables = Map<string, string[] | undefined>;

function findVariables(nodes: readonly SyntaxNode[]): Variables {
  const variables: Variables = new Map();
  const note = (name: string, values: readonly ShellWord[]): void => {
    const all = [...(variables.has(name) ? (variables.get(name) ?? [undefined]) : []), ...values];
    const isKnown = all.every((value) => value !== undefined) && all.length <= MAX_VALUES;
    variables.set(name, isKnown ? all : undefined);
  };
  const commands = nodes.filter((node) => node.type === "Command");
  const calls = (names: RegExp): boolean => commands.some(({ name }) => names.test(name?.value ?? ""));
  for (const node of nodes) {
    if (node.type === "For") note(node.name.value, node.wordlist?.map(readWord) ?? [undefined]);
    else if (node.type === "Assignment")
      note(node.name, [node.value.type === "Word" && !node.append ? readWord(node.value) : undefined]);
  }
  if (!variables.has("HOME")) note("HOME", ["~"]);
  if (!variables.has("PWD") && !calls(/^(cd|pushd)$/)) note("PWD", ["."]);
  // `read name` and its kin set a variable too, and other code can set any.
  for (const { args } of commands)
    for (const arg of args) if (arg.type === "Word" && variables.has(arg.value)) note(arg.value, [undefined]);
  if (calls(/^(eval|source|\.|declare|typeset|local)$/) || variables.has("IFS")) variables.clear();
  return variables;
}

function findPartValues(part: WordPart, variables: Variables): string[] | undefined {
  if (part.type === "Literal" || part.type === "SingleQuoted" || part.type === "Glob") return [part.value];
  if (part.type === "DoubleQuoted") return combine(part.parts, variables);
  if (part.type === "BraceExpansion")
    return /^\{([^{}\\'"$`,]*,)+[^{}\\'"$`,]*\}$/.test(part.text) ? part.text.slice(1, -1).split(",") : undefined;
  const name = /^\$(?:(\w+)|\{(\w+)\})$/.exec(part.text)?.slice(1).join("");
  // A value with a space may be one word or several.
  return variables.get(name ?? "")?.flatMap((value) => (/\s/.test(value) ? [value, ...value.split(/\s+/)] : value));
}

function combine(parts: readonly WordPart[], variables: Variables): string[] | undefined {
  let starts = [""];
  for (const part of parts) {
    const values = findPartValues(part, variables);
    if (!values || starts.length * values.length > MAX_VALUES) return undefined;
    starts = starts.flatMap((start) => values.map((value) => start + value));
  }
  return starts;
}

/** Gives a function that lists all that a word of this script may become. */
export function createExpander(nodes: readonly SyntaxNode[]): (word: Word) => ShellWord[] {
  const variables = findVariables(nodes);
  return (word) => {
    const fixed = readWord(word);
    return fixed === undefined ? (combine(word.parts ?? [], variables) ?? [undefined]) : [fixed];
  };
}
