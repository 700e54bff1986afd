import { hash } from "node:crypto";
import { open, stat } from "node:fs/promises";
import { isMarkedProcessAlive } from "@pi-consort/kit/calls/running-mark";
import { isRecord } from "@pi-consort/session-model/record";
import type { LinkedEntry } from "@pi-consort/session-model/branch";
import { Feed, type Source } from "./feed.ts";

const CHUNK_BYTES = 4 * 1024 * 1024;
const MAX_SESSION_BYTES = 256 * 1024 * 1024;

/** Time enough for another Pi to mark a session as running, after it has stored a call. */
const MARK_EXPECTED_WITHIN_MS = 30_000;

export function isStillRunning(sessionFile: string, modifiedAt: number): boolean {
  return isMarkedProcessAlive(sessionFile) ?? Date.now() - modifiedAt < MARK_EXPECTED_WITHIN_MS;
}

/** The whole lines in a part of a file, and where the last of them ends. A line that is not JSON is passed over. */
export async function readLines(
  path: string,
  from: number,
  length: number,
): Promise<{ records: Record<string, unknown>[]; end: number }> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, from).finally(() => file.close());
  const bytes = buffer.subarray(0, bytesRead);
  const parse = (line: string): Record<string, unknown>[] => {
    try {
      return [JSON.parse(line.replace(/^\ufeff/, "")) as unknown].filter(isRecord);
    } catch {
      return [];
    }
  };
  // A last line that parses is whole. One that doesn't is half written, and is read again next time.
  const lineEnd = bytes.lastIndexOf(10) + 1;
  const last = parse(bytes.toString("utf8", lineEnd));
  const records = bytes.toString("utf8", 0, lineEnd).split("\n").flatMap(parse).concat(last);
  return { records, end: from + (last.length > 0 ? bytesRead : lineEnd) };
}

/** Entries as they are read from a file, whose last one is the leaf. */
export class FileEntries {
  readonly feed: Feed;
  name: string | undefined;
  private readonly entries = new Map<string, LinkedEntry>();
  private leaf: string | null = null;

  constructor(projectFolder: string, feedName?: string) {
    this.feed = new Feed(projectFolder, undefined, feedName);
  }

  add(records: readonly Record<string, unknown>[]): void {
    for (const record of records) {
      if (record.type === "session") continue;
      if (record.type === "session_info" && typeof record.name === "string") this.name = record.name || undefined;
      // The first version of the format is a plain list.
      const linked =
        typeof record.id === "string" ? record : { ...record, id: `#${this.entries.size}`, parentId: this.leaf };
      const entry = linked as unknown as LinkedEntry;
      this.entries.set(entry.id, entry);
      this.leaf = entry.id;
    }
    this.feed.branch.moveTo(this.leaf, (id) => this.entries.get(id));
  }

  /** A file does not say whether its calls without a result still run. */
  setRunning(isRunning: boolean): void {
    const { transcript } = this.feed.branch;
    if (isRunning) transcript.assumeStarted();
    else transcript.settle();
  }
}

/** Another session, which its own Pi may still be writing. */
export class FileSource implements Source {
  readonly path: string;
  private reading: Promise<void> | undefined;
  private readonly projectFolder: string;
  private entries: FileEntries;
  private offset = 0;
  private size = 0;

  constructor(path: string, projectFolder: string) {
    this.path = path;
    this.projectFolder = projectFolder;
    this.entries = new FileEntries(projectFolder, hash("sha256", path).slice(0, 32));
  }

  get feed(): Feed {
    return this.entries.feed;
  }

  refresh(): Promise<void> {
    return (this.reading ??= this.readOn().finally(() => (this.reading = undefined)));
  }

  private async readOn(): Promise<void> {
    const { size, mtimeMs } = await stat(this.path);
    if (size !== this.size) await this.readTo(size);
    this.entries.setRunning(isStillRunning(this.path, mtimeMs));
  }

  private async readTo(size: number): Promise<void> {
    if (size > MAX_SESSION_BYTES) throw new RangeError("That session is over the limit of 256 MiB.");
    if (size < this.size) {
      this.entries = new FileEntries(this.projectFolder);
      this.offset = 0;
    }
    this.size = size;
    // In pieces, so that Pi's terminal stays alive meanwhile.
    for (let length = CHUNK_BYTES; this.offset < size;) {
      const reachesEnd = this.offset + length >= size;
      const { records, end } = await readLines(this.path, this.offset, Math.min(length, size - this.offset));
      length = end === this.offset ? length * 4 : CHUNK_BYTES;
      this.offset = end;
      this.entries.add(records);
      if (reachesEnd) break;
    }
  }

  pending(): [] {
    return [];
  }

  status(): ReturnType<Source["status"]> {
    return { name: this.entries.name, busy: false, activity: "idle" };
  }
}
