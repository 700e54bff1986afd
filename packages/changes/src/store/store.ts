// One project's repository under Pi's agent directory. All sessions in that project share it.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { holdsHome } from "@pi-consort/kit/files/project-root";
import { retryWhileOpen } from "@pi-consort/kit/files/retry-while-open";
import { LIMITS } from "../limits.ts";
import type { Content, RecordList } from "../steps.ts";
import { ensureRepository, type GitOptions, runGit, storeEnvironment } from "./git.ts";
import { decodeBatch, encodeTree, readSmallObject, writeObject } from "./objects.ts";
import { removeBrokenObjects } from "./repair.ts";

export const TEMPORARY_PREFIX = ".pi-changes-";
export const MAX_BATCH_BYTES = 32 * 1024 * 1024;
/** Up to so many objects are read sooner without git. */
const MAX_FEW_OBJECTS = 16;
export const RECORD_IS_GONE = `The record of that is gone. Records are kept for ${LIMITS.storeDays} days, on the machine that made them.`;

export class Store {
  readonly folder: string;
  readonly root: string;
  /** The editor's other folders, whose records are kept here too. */
  readonly otherRoots: readonly string[];
  /** Whether `root` is one of those. */
  readonly isForOtherFolder: boolean;
  readonly signal: AbortSignal;
  private readonly size: { bytes: number };

  private constructor(folder: string, root: string, signal: AbortSignal, otherRoots: readonly string[], of?: Store) {
    this.folder = folder;
    this.root = root;
    this.signal = signal;
    this.otherRoots = otherRoots;
    this.isForOtherFolder = of !== undefined;
    this.size = of?.size ?? { bytes: 0 };
  }

  /** About how much it holds. */
  get bytes(): number {
    return this.size.bytes;
  }

  set bytes(bytes: number) {
    this.size.bytes = bytes;
  }

  /** `signal` ends any git that still runs. */
  static async open(
    storesFolder: string,
    root: string,
    signal: AbortSignal,
    otherRoots: readonly string[] = [],
  ): Promise<Store> {
    mkdirSync(storesFolder, { recursive: true, mode: 0o700 });
    chmodSync(storesFolder, 0o700);
    const store = new Store(
      join(storesFolder, createHash("sha256").update(root).digest("hex").slice(0, 20)),
      root,
      signal,
      otherRoots,
    );
    ensureRepository(store.folder);
    writeFileSync(join(store.folder, "pruned"), "", { flag: "a" });
    await store.measure();
    return store;
  }

  /** The root that holds a path, if its files have snapshots. */
  findRoot(path: string): string | undefined {
    return isInside(this.root, path)
      ? this.root
      : this.otherRoots.find((root) => isInside(root, path) && !holdsHome(root));
  }

  /** The same store, for the snapshots of another folder. */
  forFolder(root: string): Store {
    return new Store(this.folder, root, this.signal, [], this);
  }

  options(more: Partial<GitOptions> = {}): GitOptions {
    return {
      cwd: this.folder,
      signal: this.signal,
      ...more,
      env: { ...storeEnvironment(), GIT_DIR: this.folder, ...more.env },
    };
  }

  git(args: readonly string[], more?: Partial<GitOptions>): Promise<Buffer> {
    return runGit(args, this.options(more));
  }

  /** Clears away what is broken, too. The file also tells other sessions when this store was last used. */
  async measure(): Promise<void> {
    this.bytes = await removeBrokenObjects(this.folder);
    writeFileSync(join(this.folder, "size"), String(this.bytes));
  }

  /** Throws if so much more would pass a limit. */
  checkRoom(bytes: number): void {
    if (this.bytes + bytes > LIMITS.storeBytes) throw new Error("its store has reached its size limit");
    const { bavail, bsize } = statfsSync(this.folder);
    if (bavail * bsize - bytes < LIMITS.freeBytes) throw new Error("the disk is nearly full");
  }

  saveBlob(content: Buffer): string {
    const { id, bytes } = writeObject(this.folder, "blob", content);
    this.bytes += bytes;
    return id;
  }

  /** Notes the blob that an undo has stored for a file over the size limit. */
  noteStoredAs(unstored: Content, { blob }: Content): void {
    mkdirSync(join(this.folder, "grown"), { recursive: true });
    writeFileSync(join(this.folder, "grown", unstored.blob), blob);
  }

  findStoredAs({ blob, mode, size }: Content): Content | undefined {
    const path = join(this.folder, "grown", blob);
    return existsSync(path) ? { blob: readFileSync(path, "utf8"), mode, size } : undefined;
  }

  async readBlobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const [wanted, found] = [new Set(ids), new Map<string, Buffer>()];
    for (const id of wanted.size <= MAX_FEW_OBJECTS ? wanted : []) {
      const content = readSmallObject(this.folder, id);
      if (content) found.set(id, content);
    }
    const input = [...wanted].map((id) => (found.has(id) ? "" : `${id}\n`)).join("");
    return input ? new Map([...found, ...decodeBatch(await this.git(["cat-file", "--batch"], { input }))]) : found;
  }

  async findMissing(ids: readonly string[]): Promise<Set<string>> {
    let input = "";
    for (const [at, id] of ids.entries()) {
      if (at % MAX_FEW_OBJECTS === MAX_FEW_OBJECTS - 1) await setImmediate();
      if (!readSmallObject(this.folder, id)) input += `${id}\n`;
    }
    const output = input && String(await this.git(["cat-file", "--batch-check"], { input }));
    return new Set(output.match(/^\w+(?= missing$)/gm));
  }

  /** Gives each item with the contents that it needs, and holds only a part of those in memory at a time. */
  async *withBlobs<Item>(
    items: readonly Item[],
    needs: (item: Item) => Content[],
  ): AsyncGenerator<[Item, Map<string, Buffer>]> {
    for (let start = 0, end = 0; start < items.length; start = end) {
      const wanted: Content[] = [];
      for (let bytes = 0; end < Math.min(items.length, start + 200) && bytes < MAX_BATCH_BYTES; end++) {
        const contents = needs(items[end] as Item);
        bytes += contents.reduce((sum, { size }) => sum + size, 0);
        wanted.push(...contents);
      }
      const blobs = await this.readBlobs(wanted.map(({ blob }) => blob));
      for (const item of items.slice(start, end)) yield [item, blobs];
    }
  }

  /** Gives the list's id. A ref, with the time in its name, keeps the list and its contents until it is pruned. */
  saveList(list: RecordList): string {
    const id = this.saveBlob(Buffer.from(JSON.stringify(list)));
    const blobs = list.steps
      .flatMap(({ before, after }) => [before, after])
      .flatMap((state) => (state && !state.isUnstored ? state.blob : []));
    const tree = writeObject(this.folder, "tree", encodeTree([id, ...blobs]));
    const ref = join(this.folder, "refs", `${Date.now()}-${id}`);
    writeFileSync(`${ref}.lock`, `${tree.id}\n`, { mode: 0o600 });
    retryWhileOpen(() => renameSync(`${ref}.lock`, ref));
    return id;
  }

  async readLists(ids: readonly string[]): Promise<RecordList[]> {
    const blobs = await this.readBlobs(ids);
    return ids.map((id) => {
      if (!blobs.has(id)) throw new Error(RECORD_IS_GONE);
      return JSON.parse(String(blobs.get(id))) as RecordList;
    });
  }
}
