import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { applyEdits, createScanner, findNodeAtLocation, modify, type Node, parseTree } from "jsonc-parser";
import { encodeTextFile, MAX_CONFIG_BYTES } from "../text-file.ts";
import { formatProblems, type Problem } from "./problem.ts";
import { readJsonFile } from "./read.ts";

export interface JsonEdit {
  path: string[];
  /** Undefined removes the key. */
  value: unknown;
}

export class DamagedFileError extends Error {
  constructor(problems: readonly Problem[]) {
    super(`${formatProblems(problems)}\nThe file was left as it is.`);
  }
}

/** Where a write must go so that links stay links, even one whose target is still missing. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

function writeAtomically(path: string, bytes: Buffer): void {
  const target = followLinks(path);
  const temporary = `${target}.${process.pid}.tmp`;
  const mode = lstatSync(target, { throwIfNoEntry: false })?.mode;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(temporary, bytes, { mode, flush: true });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The offset of the comma that directly follows a node, if one does. */
function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** jsonc-parser's own removal takes the neighbours' comments along. */
function removeProperty(text: string, path: string[]): string {
  const root = parseTree(text);
  const property = root && findNodeAtLocation(root, path)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const comma = commaAfter(text, property) ?? commaAfter(text, siblings[siblings.indexOf(property) - 1]);
  const end = property.offset + property.length;
  // The line goes too, unless the property shares it with what follows.
  const start = /^,?[ \t]*\r?\n/.test(text.slice(end, end + 80))
    ? text.slice(0, property.offset).replace(/\r?\n[ \t]*$/, "").length
    : property.offset;
  const edits = [{ offset: start, length: end - start, content: "" }];
  if (comma !== undefined) edits.push({ offset: comma, length: 1, content: "" });
  return removeProperty(applyEdits(text, edits), path);
}

/** Changes keys in place, keeping comments, encoding, mode and links. Throws rather than replace a damaged file. */
export function editJsonFile(file: string, edits: readonly JsonEdit[]): void {
  const { source = { text: "", encoding: "utf-8", bom: false }, root, problems } = readJsonFile(file);
  if (problems.length > 0) throw new DamagedFileError(problems);

  const eol = source.text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=")/m.exec(source.text)?.[0] ?? "  ";
  const formattingOptions = { eol, insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  let text = root ? source.text : `${source.text.trimEnd()}${eol}{}${eol}`.trimStart();
  for (const { path, value } of edits) {
    text =
      value === undefined
        ? removeProperty(text, path)
        : applyEdits(text, modify(text, path, value, { formattingOptions }));
  }
  const bytes = encodeTextFile({ ...source, text });
  if (bytes.length > MAX_CONFIG_BYTES) throw new Error(`${file} would be over the limit of 1 MiB.`);
  writeAtomically(file, bytes);
}
