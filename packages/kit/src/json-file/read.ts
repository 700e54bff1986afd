import { getLocation, type JSONPath, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { cut, messageOf, quoted } from "@pi-consort/session-model/text";
import { readTextFile, type TextFile } from "./text-file.ts";
import type { Problem } from "./problem.ts";

export interface JsonFile {
  source?: TextFile;
  /** The top-level object, as far as it could be parsed. Undefined for a missing or empty file. */
  root?: Node;
  /** Why the file is not sound. Empty if it is. */
  problems: Problem[];
  /** Where the parser stumbled. */
  errorOffsets: number[];
  problemAt(node: Pick<Node, "offset">, path: JSONPath, message: string): Problem;
}

const EXPECTED: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: "a JSON value; keys and text need straight double quotes",
  InvalidNumberFormat: "a number",
  UnexpectedEndOfNumber: "a number",
  PropertyNameExpected: "a key in double quotes",
  ValueExpected: "a value",
  ColonExpected: "a colon",
  CommaExpected: "a comma",
  CloseBraceExpected: "a closing }",
  CloseBracketExpected: "a closing ]",
  EndOfFileExpected: "the end of the file",
  UnexpectedEndOfComment: "a closing */",
  UnexpectedEndOfString: "a closing quote",
  InvalidUnicode: "four hex digits after \\u",
  InvalidEscapeCharacter: "\\\\ for a backslash",
  InvalidCharacter: "\\t for a tab inside text",
};

function keyOf(path: JSONPath): string {
  const step = (part: string | number): string =>
    typeof part === "number" ? `[${part}]` : /^[\w$-]*$/.test(part) ? `.${part}` : `[${quoted(cut(part, 80))}]`;
  return path
    .map(step)
    .join("")
    .replace(/^\.|\.$/g, "");
}

function lineFinder(text: string): (offset: number) => number {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= Array.from(text.matchAll(/\r\n?|\n/g), (found) => found.index + found[0].length);
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** Reads JSON with comments and trailing commas. Never throws. */
export function readJsonFile(file: string): JsonFile {
  const errors: ParseError[] = [];
  let source: TextFile | undefined;
  let root: Node | undefined;
  try {
    source = readTextFile(file);
    root = parseTree(source?.text ?? "", errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    const reason = error instanceof RangeError ? "it is nested too deeply" : messageOf(error);
    const problem = { file, message: `can't be read: ${reason}.` };
    return { problems: [problem], errorOffsets: [], problemAt: () => problem };
  }

  const text = source?.text ?? "";
  const lineAt = lineFinder(text);
  const problemAt: JsonFile["problemAt"] = ({ offset }, path, message) => ({
    file,
    line: lineAt(offset),
    key: keyOf(path),
    message,
  });
  // Later syntax errors are mostly echoes of the first.
  const problems = errors.slice(0, 1).map((first) => {
    const expected = EXPECTED[printParseErrorCode(first.error)] ?? "JSON";
    return problemAt(first, getLocation(text, first.offset).path, `expected ${expected}.`);
  });
  if (root && root.type !== "object") {
    if (problems.length === 0) problems.push(problemAt(root, [], "expected an object in { }."));
    root = undefined;
  }
  return { source, root, problems, errorOffsets: errors.map((error) => error.offset), problemAt };
}

export interface Property {
  key: string;
  keyNode: Node;
  value: Node;
}

/** An object node's properties in file order, without any that lack a value. */
export function propertiesOf(node: Node | undefined): Property[] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [keyNode, value] = [] }) =>
    keyNode && value ? [{ key: String(keyNode.value), keyNode, value }] : [],
  );
}
