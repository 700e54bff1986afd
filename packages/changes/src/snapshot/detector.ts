// Tells which known files may have changed. git checks them on several threads, against an index that we write.
import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../limits.ts";
import { splitAtNul } from "../store/git.ts";
import type { Store } from "../store/store.ts";
import { IndexWriter, sortAsGit } from "./git-index.ts";
import type { KnownFile } from "./known-file.ts";
import { git, type Work } from "./work.ts";

/** git compares times by the second, so it can miss a second change to a file that is younger than this. */
const SETTLED_MS = 2000;

const isSettled = (file: KnownFile | undefined, now: number): boolean =>
  file !== undefined && file.ctimeMs > 0 && file.ctimeMs < now - SETTLED_MS && file.mtimeMs < now - SETTLED_MS;

export class Detector {
  private readonly store: Store;
  private readonly index: string;
  private readonly files: ReadonlyMap<string, KnownFile>;
  /** The paths that the index is out of date for. Undefined while there is no index. */
  private unindexed: Set<string> | undefined;
  /** Those that it has and that are gone. */
  private gone = 0;
  private indexBytes = 0;

  constructor(store: Store, folder: string, files: ReadonlyMap<string, KnownFile>) {
    this.store = store;
    this.index = join(folder, "index");
    this.files = files;
  }

  *listSuspects(): Work<string[]> {
    if (!this.unindexed) return [...this.files.keys()];
    const { root } = this.store;
    const options = this.store.options({ cwd: root, env: { GIT_WORK_TREE: root, GIT_INDEX_FILE: this.index } });
    try {
      // git can take an index that is missing or cut off for an empty one.
      if (lstatSync(this.index).size !== this.indexBytes) throw new Error("the index is cut off");
      return [...this.unindexed, ...splitAtNul(yield* git(["diff-files", "--name-only", "-z"], options))];
    } catch {
      this.unindexed = undefined;
      return [...this.files.keys()];
    }
  }

  noteChange(path: string): void {
    if (this.files.has(path)) this.unindexed?.add(path);
    else if (!this.unindexed?.delete(path)) this.gone++;
  }

  /** Writes the index anew once that saves enough work. */
  *update(): Work<void> {
    const now = Date.now();
    const waiting = [...(this.unindexed ?? this.files.keys())].filter((path) => isSettled(this.files.get(path), now));
    if (waiting.length + this.gone <= LIMITS.fewFiles) return;
    const paths = sortAsGit([...this.files.keys()]);
    const [writer, written] = [new IndexWriter(paths), new Set<KnownFile>()];
    for (const path of paths) {
      const file = this.files.get(path);
      if (file && isSettled(file, now) && this.add(writer, path, file)) written.add(file);
      yield;
    }
    this.unindexed = undefined;
    rmSync(this.index, { force: true });
    const bytes = writer.finish();
    writeFileSync(this.index, bytes, { mode: 0o600 });
    this.indexBytes = bytes.length;
    this.unindexed = new Set();
    this.gone = 0;
    for (const [path, file] of this.files) if (!written.has(file)) this.unindexed.add(path);
  }

  /** Leaves out a file that has changed since it was read. */
  private add(writer: IndexWriter, path: string, file: KnownFile): boolean {
    try {
      const stats = lstatSync(`${this.store.root}/${path}`, { bigint: true });
      const isAsRead =
        Math.abs(Number(stats.ctimeNs / 1000n) / 1000 - file.ctimeMs) < 0.01 && Number(stats.ino) === file.ino;
      if (isAsRead) writer.add(path, stats);
      return isAsRead;
    } catch {
      return false;
    }
  }
}
