// Edits JSON text in one pass. jsonc-parser's `modify` parses the text again for each key, and when it removes one
// it takes the neighbours' comments along.
import { createScanner, type Edit, type Node } from "jsonc-parser";
import { propertiesOf } from "./read.ts";

export interface JsonEdit {
  /** No path may lead through another edit's. Of two edits with the same path, the last counts. */
  path: string[];
  /** Undefined removes the key. */
  value: unknown;
}

/** By key: its new value, or the changes inside it. */
type Changes = Map<string, Change>;
type Change = Changes | { value: unknown };

interface Draft {
  text: string;
  eol: string;
  /** One level of indentation. */
  indent: string;
  edits: Edit[];
}

function groupByPath(edits: readonly JsonEdit[]): Changes {
  const root: Changes = new Map();
  for (const { path, value } of edits) {
    let changes = root;
    for (const [depth, key] of path.entries()) {
      const isLast = depth === path.length - 1;
      const known = changes.get(key);
      if (known && known instanceof Map === isLast) throw new TypeError(`Two edits overlap at ${path.join(".")}.`);
      const change = isLast ? { value } : (known ?? new Map<string, Change>());
      changes.set(key, change);
      if (change instanceof Map) changes = change;
    }
  }
  return root;
}

/** What a change gives where the file has no object to edit. Undefined if it only removes. */
function buildValue(change: Change): unknown {
  if (!(change instanceof Map)) return change.value;
  const entries = [...change].map(([key, inner]) => [key, buildValue(inner)] as const);
  return entries.some(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined;
}

const endOf = (node: Node): number => node.offset + node.length;

function skipBackOver(characters: string, text: string, from: number): number {
  let offset = from;
  while (offset > 0 && characters.includes(text.charAt(offset - 1))) offset--;
  return offset;
}

function findCommaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function replace({ edits }: Draft, start: number, end: number, content: string): void {
  edits.push({ offset: start, length: end - start, content });
}

function removeCommaAfter(draft: Draft, node: Node): void {
  const comma = findCommaAfter(draft.text, node);
  if (comma !== undefined) replace(draft, comma, comma + 1, "");
}

/** Its line goes too, unless it shares that with something else. */
function removeProperty(draft: Draft, key: Node, value: Node): void {
  const { text } = draft;
  const end = endOf(value);
  const lineStart = skipBackOver(" \t", text, key.offset);
  const isAlone = text[lineStart - 1] === "\n" && /^,?[ \t]*\r?\n/.test(text.slice(end, end + 80));
  replace(draft, isAlone ? lineStart - (text[lineStart - 2] === "\r" ? 2 : 1) : key.offset, end, "");
  removeCommaAfter(draft, value);
}

function editObject(draft: Draft, object: Node, changes: Changes, depth: number): void {
  const { text, eol, indent } = draft;
  const properties = propertiesOf(object);
  const hasLineBreak = /[\r\n]/.test(text.slice(object.offset, endOf(object)));
  const staysOnOneLine = properties.length > 0 && !hasLineBreak;
  const newLine = staysOnOneLine ? " " : eol + indent.repeat(depth + 1);
  const print = (value: unknown): string =>
    JSON.stringify(value, null, staysOnOneLine ? "" : indent).replaceAll("\n", newLine);

  // A key may occur twice, and a reader takes the last.
  const values = new Map(properties.map(({ key, value }) => [key, value]));
  const added: string[] = [];
  const removed = new Set<string>();
  for (const [key, change] of changes) {
    const old = values.get(key);
    if (change instanceof Map && old?.type === "object") {
      editObject(draft, old, change, depth + 1);
      continue;
    }
    const value = buildValue(change);
    if (value === undefined) {
      if (!(change instanceof Map)) removed.add(key);
    } else if (old) replace(draft, old.offset, endOf(old), print(value));
    else added.push(`${JSON.stringify(key)}: ${print(value)}`);
  }
  for (const { key, keyNode, value } of properties) if (removed.has(key)) removeProperty(draft, keyNode, value);

  const lastKept = properties.findLast(({ key }) => !removed.has(key));
  if (added.length === 0) {
    if (lastKept && lastKept !== properties.at(-1)) removeCommaAfter(draft, lastKept.value);
    return;
  }
  if (lastKept && findCommaAfter(text, lastKept.value) === undefined) {
    replace(draft, endOf(lastKept.value), endOf(lastKept.value), ",");
  }
  const brace = endOf(object) - 1;
  const contentEnd = skipBackOver(" \t\r\n", text, brace);
  const beforeBrace = staysOnOneLine || hasLineBreak ? text.slice(contentEnd, brace) : eol + indent.repeat(depth);
  replace(draft, contentEnd, brace, newLine + added.join(`,${newLine}`) + beforeBrace);
}

/** Keeps the comments and the layout. `root` is the object that `text` parses to. */
export function editJsonText(text: string, root: Node, edits: readonly JsonEdit[]): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const draft: Draft = { text, eol, indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ", edits: [] };
  editObject(draft, root, groupByPath(edits), 0);

  let edited = "";
  let copied = 0;
  for (const { offset, length, content } of draft.edits.sort((a, b) => a.offset - b.offset || a.length - b.length)) {
    edited += text.slice(copied, offset) + content;
    copied = offset + length;
  }
  return edited + text.slice(copied);
}
