// Reads and writes git's index, as gitformat-index(5) describes it. git's commands don't give or take its file times.
import { createHash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { isWindows } from "@pi-consort/kit/files/path-spelling";
import type { FileTimes } from "./file.ts";

const HEADER_BYTES = 12;
/** Where each of an entry's fields begins. Its flags and its name follow the id. */
const AT = { ctime: 0, mtime: 8, ino: 20, mode: 24, uid: 28, gid: 32, size: 36, id: 40 };
const EXTENDED = 0x4000;
const STAGE = 0x3000;
const MAX_NAME = 0xfff;
const SKIP_WORKTREE = 0x4000;
const EMPTY_BLOB = Buffer.from("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "hex");

const padded = (bytes: number): number => (bytes + 8) & ~7;

export class GitIndex {
  /** The files and links, without submodules. */
  readonly paths: string[] = [];
  /** False if it is in a form that git has to rewrite first: split in two files, or with shortened names. */
  readonly isPlain: boolean;
  private readonly offsets: number[] = [];
  private readonly bytes: Buffer;
  private readonly idBytes: number;

  /** Throws if it is cut off. */
  constructor(bytes: Buffer, idBytes: number) {
    this.bytes = bytes;
    this.idBytes = idBytes;
    this.isPlain = bytes.readUInt32BE(4) < 4;
    let at = HEADER_BYTES;
    for (let left = this.isPlain ? bytes.readUInt32BE(8) : 0; left > 0; left--) {
      const flags = bytes.readUInt16BE(at + AT.id + idBytes);
      const name = at + AT.id + idBytes + (flags & EXTENDED ? 4 : 2);
      const end = (flags & MAX_NAME) < MAX_NAME ? name + (flags & MAX_NAME) : bytes.indexOf(0, name);
      const type = bytes.readUInt32BE(at + AT.mode) >> 12;
      const isSkipped = flags & EXTENDED && bytes.readUInt16BE(name - 2) & SKIP_WORKTREE;
      if (type === 0o10 || type === 0o12) {
        this.paths.push(bytes.toString("utf8", name, end));
        this.offsets.push(isSkipped || flags & STAGE ? 0 : at);
      }
      if (end < name) throw new Error("git's index is cut off");
      at += padded(end - at);
    }
    this.isPlain &&= bytes.toString("latin1", at, at + 4) !== "link";
  }

  /** All zeros for a file that is in conflict, or that git has been told to skip. */
  listIds(): string[] {
    // One text and its slices cost far less than a text for each.
    const [text, length] = [this.bytes.toString("hex"), 2 * this.idBytes];
    return this.offsets.map((at) =>
      at ? text.slice(2 * (at + AT.id), 2 * (at + AT.id) + length) : "0".repeat(length),
    );
  }

  /** Whether this is the file that git last read, whatever git has been told to assume. */
  isUnchanged(entry: number, stats: FileTimes): boolean {
    const at = this.offsets[entry] ?? 0;
    return (
      this.bytes.readUInt32BE(at + AT.size) === stats.size &&
      this.isTime(at + AT.mtime, stats.mtimeMs) &&
      this.isTime(at + AT.ctime, isWindows() ? stats.birthtimeMs : stats.ctimeMs)
    );
  }

  private isTime(at: number, time: number): boolean {
    return Math.abs(this.bytes.readUInt32BE(at) * 1000 + this.bytes.readUInt32BE(at + 4) / 1e6 - time) < 0.001;
  }
}

/** An index that only has files' times. Its names must be added in git's order. */
export class IndexWriter {
  private readonly bytes: Buffer;
  private readonly view: DataView;
  private length = HEADER_BYTES;
  private count = 0;

  constructor(paths: readonly string[]) {
    const size = paths.reduce((sum, path) => sum + padded(62 + Buffer.byteLength(path)), HEADER_BYTES);
    this.bytes = Buffer.alloc(size);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
  }

  add(path: string, stats: BigIntStats): void {
    const at = this.length;
    const set = (field: number, value: bigint): void => this.view.setUint32(at + field, Number(value & 0xffff_ffffn));
    // Git for Windows has no inodes, and takes a file's birth for its last change.
    const times = [isWindows() ? stats.birthtimeNs : stats.ctimeNs, stats.mtimeNs];
    for (const [index, time] of times.entries()) {
      set(index * AT.mtime, time / 1_000_000_000n);
      set(index * AT.mtime + 4, time % 1_000_000_000n);
    }
    set(AT.ino, isWindows() ? 0n : stats.ino);
    set(AT.mode, stats.isSymbolicLink() ? 0o120000n : stats.mode & 0o100n ? 0o100755n : 0o100644n);
    for (const field of ["uid", "gid", "size"] as const) set(AT[field], stats[field]);
    EMPTY_BLOB.copy(this.bytes, at + AT.id);
    const nameBytes = this.bytes.write(path, at + 62);
    this.view.setUint16(at + 60, Math.min(nameBytes, MAX_NAME));
    this.length += padded(62 + nameBytes);
    this.count++;
  }

  finish(): Buffer {
    this.bytes.write("DIRC");
    this.view.setUint32(4, 2);
    this.view.setUint32(8, this.count);
    const body = this.bytes.subarray(0, this.length);
    return Buffer.concat([body, createHash("sha1").update(body).digest()]);
  }
}

/** git sorts by bytes, which is another order than JavaScript's only for emoji and the like. */
export const sortAsGit = (paths: readonly string[]): string[] =>
  paths.some((path) => /[\ud800-\udfff]/.test(path))
    ? paths.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    : paths.toSorted();
