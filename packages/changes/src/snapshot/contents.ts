// Brings files' bytes into the store. Many go into one pack, which is quicker and smaller than a file for each.
import { join } from "node:path";
import { LIMITS } from "../limits.ts";
import { decodeBatch, hashBlob } from "../store/objects.ts";
import { MAX_BATCH_BYTES, type Store } from "../store/store.ts";
import type { KnownFile } from "./known-file.ts";
import { git, type Work } from "./work.ts";

export const borrowedFolder = (snapshotFolder: string, source: number): string =>
  join(snapshotFolder, `borrowed-${source}`);

export class Contents {
  private readonly store: Store;
  private readonly isPacked: boolean;
  private waiting: Buffer[] = [];
  private bytes = 0;

  /** `count` is about how many files there will be. */
  constructor(store: Store, count: number) {
    this.store = store;
    this.isPacked = count > LIMITS.fewFiles;
  }

  /** The blob is not in the store before `flush`. */
  save(content: Buffer): string {
    if (!this.isPacked) return this.store.saveBlob(content);
    this.waiting.push(Buffer.from(`blob\ndata ${content.length}\n`), content);
    this.bytes += content.length;
    return hashBlob(content);
  }

  *pause(): Work<void> {
    if (this.bytes > MAX_BATCH_BYTES) yield* this.flush();
    yield;
  }

  *flush(): Work<void> {
    if (this.waiting.length === 0) return;
    const input = Buffer.concat(this.waiting.splice(0));
    yield* git(["-c", "core.compression=1", "fast-import", "--quiet", "--depth=0"], this.store.options({ input }));
    this.store.bytes += this.bytes;
    this.bytes = 0;
  }

  /** Copies borrowed blobs, since a record outlasts the session. Gives the id in the store for each one's own. */
  *copy(snapshotFolder: string, files: readonly KnownFile[]): Work<Map<string, string>> {
    const ids = new Map<string, string>();
    let bytes = 0;
    const batches = Map.groupBy(
      files,
      ({ source, size }) => `${source} ${Math.floor((bytes += size) / MAX_BATCH_BYTES)}`,
    );
    for (const [key, batch] of batches) {
      const input = batch.map(({ blob }) => `${blob}\n`).join("");
      const env = { GIT_DIR: borrowedFolder(snapshotFolder, parseInt(key)) };
      const blobs = decodeBatch(yield* git(["cat-file", "--batch"], this.store.options({ input, env })));
      if (batch.some(({ blob }) => !blobs.has(blob))) throw new Error("git has lost a file's old content");
      for (const [id, content] of blobs) {
        ids.set(id, this.save(content));
        yield* this.pause();
      }
    }
    return ids;
  }
}
