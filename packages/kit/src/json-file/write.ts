import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Node } from "jsonc-parser";
import { followLinks } from "../files/follow-links.ts";
import { withSettingsLock } from "../pi-workarounds/settings-lock.ts";
import { retryWhileOpen } from "../files/retry-while-open.ts";
import { encodeTextFile, MAX_CONFIG_BYTES } from "./text-file.ts";
import { editJsonText, type JsonEdit } from "./edit-text.ts";
import { loadWriteFileAtomic } from "./libraries.cjs";
import { formatProblems, type Problem } from "./problem.ts";
import { type JsonFile, readJsonFile } from "./read.ts";

/** The edits, or a function that works them out from the file while nobody else can save it. */
type Edits = readonly JsonEdit[] | ((file: JsonFile) => readonly JsonEdit[]);

const WRITE_BITS = 0o222;
const NO_PERMISSION: readonly unknown[] = ["EACCES", "EPERM", "EROFS"];

export class DamagedFileError extends Error {
  constructor(problems: readonly Problem[]) {
    super(`${formatProblems(problems)}\nThe file was left as it is.`);
  }
}

function replaceFile(path: string, bytes: Buffer): void {
  // Links stay links.
  const target = followLinks(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  // An atomic write is a rename, which ignores the file's permissions. Root passes the second check but not the first.
  if (stats && (stats.mode & WRITE_BITS) === 0) throw new Error(`${path} is read-only, so it was left as it is.`);
  if (stats) accessSync(target, constants.W_OK);
  mkdirSync(dirname(target), { recursive: true });
  retryWhileOpen(() => loadWriteFileAtomic().sync(target, bytes));
}

/** Gives a file that is empty, or has only comments, an object to edit. */
function addEmptyObject(text: string): { text: string; root: Node } {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const comments = `${text.trimEnd()}${eol}`.trimStart();
  return { text: `${comments}{}${eol}`, root: { type: "object", offset: comments.length, length: 2 } };
}

function editLockedFile(path: string, edits: Edits): void {
  const file = readJsonFile(path);
  const { source = { text: "", bom: null }, problems } = file;
  const list = typeof edits === "function" ? edits(file) : edits;
  if (problems.length > 0) throw new DamagedFileError(problems);
  const before = file.root ? { text: source.text, root: file.root } : addEmptyObject(source.text);
  const text = editJsonText(before.text, before.root, list);
  if (text === before.text) return;
  const bytes = encodeTextFile({ ...source, text });
  if (bytes.length > MAX_CONFIG_BYTES) throw new Error(`${path} would be over the limit of 1 MiB.`);
  replaceFile(path, bytes);
}

/**
 * Changes keys in place under Pi's lock, and keeps comments, encoding, mode and links. Throws rather than replace a
 * file that is damaged or read-only.
 */
export function editJsonFile(path: string, edits: Edits): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    withSettingsLock(path, () => editLockedFile(path, edits));
  } catch (error) {
    if (!NO_PERMISSION.includes((error as NodeJS.ErrnoException).code)) throw error;
    throw new Error(`${path} or its folder is read-only for you, so it was left as it is.`, { cause: error });
  }
}
