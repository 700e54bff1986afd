// Turns a bash command into the simple commands that it would run, however they are joined or nested.
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode, type Word } from "unbash";
import { applyQuoting } from "./quoting.ts";
import { readWord, type ShellWord } from "./word.ts";

/** Both are far above any real command. The parser reads a nested script again at each level. */
const MOST_CHARACTERS = 250_000;
const MOST_DEPTH = 80;

export interface SimpleCommand {
  /** Its name first. */
  words: ShellWord[];
  /** The same, but unknown too where a pattern may turn into an option. These tell whether it only reads. */
  cautiousWords: ShellWord[];
  /** The words as they were written. */
  text: string;
  /** What stands before the name, such as `CI=1`. */
  assignments: string[];
}

export interface ParsedShell {
  commands: SimpleCommand[];
  /** The files that redirections read. */
  readFiles: ShellWord[];
  /** The files that redirections write. */
  writtenFiles: ShellWord[];
  /** The variables that it sets. */
  variables: string[];
  /** False if it has a syntax error, or may run more than `commands` shows. */
  isComplete: boolean;
}

/** Bash evaluates the operands of these as arithmetic, in which `a[$(…)]` runs a command. */
const EVALUATING_TESTS = new Set(["-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-v", "-R"]);
const HARMLESS_TARGETS = new Set(["/dev/null", "/dev/stdout", "/dev/stderr", "/dev/fd/63"]);

function readCommand(name: Word, node: Command): SimpleCommand {
  const nodes = [name, ...node.args];
  const words = nodes.map((word) => (word.type === "Word" ? readWord(word) : undefined));
  return {
    words,
    cautiousWords: applyQuoting(words, node),
    text: nodes.map(({ text }) => text).join(" "),
    assignments: node.prefix.flatMap((before) => (before.type === "Assignment" ? before.text : [])),
  };
}

function findReadFile({ operator, target }: Redirect): ShellWord[] {
  return operator === "<" || operator === "<>" ? [target && readWord(target)] : [];
}

/** After `1< file`, the otherwise harmless `> /dev/stdout` would overwrite that file. */
function movesInput({ operator, descriptor, target }: Redirect): boolean {
  if (operator === ">&") return /^(?![12]$)\d+-?$/.test(target?.value ?? "");
  return operator.startsWith("<") && descriptor !== undefined;
}

function findWrittenFile(redirect: Redirect): ShellWord[] {
  if (movesInput(redirect)) return [undefined];
  const { operator, target } = redirect;
  const file = target && readWord(target);
  const joinsStreams = operator === ">&" && /^(\d+-?|-)$/.test(file ?? "");
  return operator === "<" || operator === "<&" || joinsStreams || HARMLESS_TARGETS.has(file ?? "") ? [] : [file];
}

/** Whether a node can run code that is in no command of the tree. */
function hidesCode(node: SyntaxNode): boolean {
  switch (node.type) {
    case "Script":
      return (node.errors?.length ?? 0) > 0;
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      return !node.script || node.type === "ArithmeticCommandExpansion";
    case "ArithmeticWord":
      return !/^\d+$/.test(node.value);
    case "ParameterExpansion":
      return node.prefix === "!" || (node.index !== undefined && !/^(\d+|[@*])$/.test(node.index.text));
    case "Assignment":
      return node.index !== undefined || node.value.type === "ArrayValue";
    case "Default":
      return node.operator.endsWith("=");
    case "Slice":
      return [node.offset, node.length].some((word) => word && !/^ *-?\d*$/.test(word.text));
    case "TestUnary":
    case "TestBinary":
      return EVALUATING_TESTS.has(node.operator);
    default:
      return ["Function", "Coproc", "Transform", "Unknown", "FileDescriptorVariable"].includes(node.type);
  }
}

/** Visits every node of a command. False if it is too long or too deeply nested for that. */
export function visitShell(command: string, visit: (node: SyntaxNode) => void): boolean {
  let sawAll = command.length <= MOST_CHARACTERS;
  function walk(node: SyntaxNode, depth: number): void {
    sawAll &&= depth <= MOST_DEPTH;
    if (!sawAll) return;
    visit(node);
    forEachChild(node, (child) => walk(child, depth + 1));
  }
  if (sawAll) walk(parse(command), 0);
  return sawAll;
}

export function parseShell(command: string): ParsedShell {
  const parsed: ParsedShell = { commands: [], readFiles: [], writtenFiles: [], variables: [], isComplete: true };
  const sawAll = visitShell(command, (node) => {
    if (hidesCode(node)) parsed.isComplete = false;
    if (node.type === "Command" && node.name) parsed.commands.push(readCommand(node.name, node));
    else if (node.type === "Redirect") {
      parsed.readFiles.push(...findReadFile(node));
      parsed.writtenFiles.push(...findWrittenFile(node));
    } else if (node.type === "Assignment") parsed.variables.push(node.name);
    else if (node.type === "For" || node.type === "Select") parsed.variables.push(node.name.value);
  });
  return { ...parsed, isComplete: parsed.isComplete && sawAll };
}
