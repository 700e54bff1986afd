// Reads and writes git's loose objects. Starting git for each would cost an edit more than the edit itself, and git
// would read the file a second time, when it may have changed.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { retryWhileOpen } from "@pi-consort/kit/files/retry-while-open";

/** Reading a larger object would hold up Pi for longer than git takes to start. */
const MAX_SMALL_BYTES = 256 * 1024;

const pathOf = (folder: string, id: string): string => join(folder, "objects", id.slice(0, 2), id.slice(2));
const withHeader = (type: string, content: Buffer): Buffer =>
  Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
const hash = (object: Buffer, algorithm = "sha1"): string => createHash(algorithm).update(object).digest("hex");

export const hashBlob = (content: Buffer, algorithm?: string): string => hash(withHeader("blob", content), algorithm);

/** False for a loose object that a power cut has left empty or cut off. */
export function isWhole(path: string): boolean {
  try {
    return inflateSync(readFileSync(path)).length > 0;
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (code.startsWith("Z_") || code === "ENOENT") return false;
    throw error;
  }
}

/** Undefined unless the object is loose and small. One that is broken is removed, since git would take it for whole. */
export function readSmallObject(folder: string, id: string): Buffer | undefined {
  const path = pathOf(folder, id);
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? Infinity) > MAX_SMALL_BYTES) return undefined;
  try {
    const object = inflateSync(readFileSync(path), { maxOutputLength: MAX_SMALL_BYTES });
    if (hash(object) === id) return object.subarray(object.indexOf(0) + 1);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) return undefined;
  }
  rmSync(path, { force: true });
  return undefined;
}

/** `bytes` is how much the store grew. */
export function writeObject(folder: string, type: "blob" | "tree", content: Buffer): { id: string; bytes: number } {
  const object = withHeader(type, content);
  const id = hash(object);
  const path = pathOf(folder, id);
  if (existsSync(path) && isWhole(path)) {
    // git prunes only what is old.
    utimesSync(path, new Date(), new Date());
    return { id, bytes: 0 };
  }
  const [packed, temporary] = [deflateSync(object, { level: 1 }), join(dirname(path), `tmp_obj_${randomUUID()}`)];
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(temporary, packed, { mode: 0o600 });
    retryWhileOpen(() => renameSync(temporary, path));
  } finally {
    rmSync(temporary, { force: true });
  }
  return { id, bytes: packed.length };
}

/** A tree that only keeps blobs alive, each under its own id. */
export function encodeTree(blobs: Iterable<string>): Buffer {
  return Buffer.concat(
    [...new Set(blobs)].sort().flatMap((id) => [Buffer.from(`100644 ${id}\0`), Buffer.from(id, "hex")]),
  );
}

/** Reads what `git cat-file --batch` prints. A missing object is left out. */
export function decodeBatch(output: Buffer): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", , size] = output.toString("latin1", at, start - 1).split(" ");
    if (size !== undefined) contents.set(id, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return contents;
}
