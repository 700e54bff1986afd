// An index of the names under a folder. Each folder is watched, so that a tree that has not changed costs nothing.
import { type Dirent, type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { attempt, listEntries, look, readText, toStamp } from "./disk.ts";

/** What is in these was published. */
export const INSTALLED = new Set(["node_modules", "site-packages"]);
const GIT_STORES = new Set(["objects", "refs", "logs", "lfs", "rr-cache"]);
const SYSTEM_FOLDERS = new Set(["/proc", "/sys", "/dev"]);
/** A folder that is younger may change again and keep its time. */
const SETTLED_MS = 2000;

const readLimit = (name: string): number => Number(readText(`/proc/sys/fs/inotify/${name}`) ?? 0);
/** Node doesn't say when the system's queue overflows, so well before that the events are not relied on. */
const MAX_EVENTS = Math.min(1000, readLimit("max_queued_events") / 2);
/** The user's editor and servers need watches too. Only Linux reports a change at once, so elsewhere there are none. */
let freeWatches = readLimit("max_user_watches") / 2;
let events = 0;
let floods = 0;

export type Test = (path: string, name: string, isLink: boolean) => boolean;

interface Folder {
  depth: number;
  inode?: number;
  stamp: string;
  watcher: FSWatcher | undefined;
  entries: Map<string, Dirent>;
}

/** Waits for the events of all that has happened so far. The second turn is sure to follow a whole poll. */
export async function receiveEvents(): Promise<void> {
  await nextTurn();
  await nextTurn();
  if (events > MAX_EVENTS) floods++;
  events = 0;
}

export class Tree {
  /** Grows whenever anything in the tree may have changed. */
  version = 0;
  private maxFolders: number;
  private isSkipped: (folder: string) => boolean;
  private readonly folders = new Map<string, Folder>();
  /** Where the index starts, and how many folders deep it goes from there. */
  private readonly starts = new Map<string, number>();
  private readonly changed = new Set<string>();
  private readonly unwatched = new Set<string>();
  /** Those that there was no room for. */
  private readonly leftOut = new Map<string, number>();
  private readonly searches = new Map<string, { test: Test; found: Set<string> }>();
  private floods = floods;

  constructor(roots: string | string[], depth: number, maxFolders: number, isSkipped: Tree["isSkipped"] = () => false) {
    this.maxFolders = maxFolders;
    this.isSkipped = isSkipped;
    for (const root of [roots].flat()) this.starts.set(root, depth);
    this.refresh();
  }

  get isComplete(): boolean {
    return this.leftOut.size === 0;
  }

  has(folder: string): boolean {
    return this.folders.has(folder);
  }

  /** Adds a folder that the index would not reach. It need not exist. */
  include(folder: string, depth = Infinity): void {
    if (this.starts.has(folder)) return;
    this.starts.set(folder, depth);
    this.refresh();
  }

  /** Skips from now on what there was no room for, and makes room for some folders that appear later. */
  giveUpRest(room: number): void {
    const { isSkipped } = this;
    const rest = new Set(this.leftOut.keys());
    this.isSkipped = (folder) => rest.has(folder) || isSkipped(folder);
    this.leftOut.clear();
    this.maxFolders += room;
  }

  listNames(folder: string): string[] {
    return [...(this.folders.get(folder)?.entries.keys() ?? [])];
  }

  /** The paths that pass a test. The set is kept current, under its key. */
  search(key: string, test: Test): ReadonlySet<string> {
    const known = this.searches.get(key)?.found;
    if (known) return known;
    const found = new Set<string>();
    for (const [folder, { entries }] of this.folders) {
      const prefix = join(folder, "/");
      for (const [name, entry] of entries)
        if (test(prefix + name, name, entry.isSymbolicLink())) found.add(prefix + name);
    }
    this.searches.set(key, { test, found });
    return found;
  }

  refresh(): void {
    const doubted = this.floods === floods ? this.unwatched : this.folders;
    this.floods = floods;
    for (const path of doubted.keys())
      if (this.folders.get(path)?.stamp !== toStamp(look(path))) this.changed.add(path);
    // Without a watch, nothing tells of a change to a file's content.
    if (this.changed.size + doubted.size > 0) this.version++;
    const queue = new Map<string, number>();
    for (const path of [...this.changed].sort((a, b) => a.length - b.length)) this.read(path, queue);
    this.changed.clear();
    for (const [path, depth] of this.leftOut) if (this.has(dirname(path))) queue.set(path, depth);
    this.leftOut.clear();
    for (const [path, depth] of this.starts) if (!this.has(path) && look(path)?.isDirectory()) queue.set(path, depth);
    // The queue grows on the way, so the folders nearest to the top come first.
    for (const [path, depth] of queue) {
      if (this.has(path)) continue;
      if (this.folders.size >= this.maxFolders) this.leftOut.set(path, depth);
      else if (!this.isSkipped(path)) {
        this.folders.set(path, { depth, stamp: "", watcher: undefined, entries: new Map() });
        this.read(path, queue);
        this.version++;
      }
    }
  }

  close(): void {
    for (const path of this.folders.keys()) this.drop(path);
  }

  private read(path: string, queue: Map<string, number>): void {
    const folder = this.folders.get(path);
    if (!folder) return;
    // The name may stand for another folder by now. The watch comes before the listing, so that nothing is missed.
    this.watch(path, folder);
    const stats = look(path);
    if (!stats?.isDirectory()) return this.drop(path);
    // One that took another's name has brought its own folders, of which no event tells.
    if (folder.inode !== stats.ino) for (const name of folder.entries.keys()) this.drop(join(path, name));
    folder.inode = stats.ino;
    folder.stamp = stats.ctimeMs < Date.now() - SETTLED_MS ? toStamp(stats) : "unsettled";
    const before = folder.entries;
    // What is in a folder that can't be listed can still be opened by its name.
    folder.entries = new Map(listEntries(path)?.map((entry) => [entry.name, entry]) ?? before);
    const prefix = join(path, "/");
    for (const name of before.keys()) if (!folder.entries.has(name)) this.forget(prefix + name);
    const isGits = folder.entries.has("HEAD") && /\.git(\/|$)/.test(path);
    for (const [name, entry] of folder.entries) {
      const inner = prefix + name;
      const isLink = entry.isSymbolicLink();
      if (before.get(name)?.isSymbolicLink() !== isLink)
        for (const { test, found } of this.searches.values())
          found[test(inner, name, isLink) ? "add" : "delete"](inner);
      const isStore = INSTALLED.has(name) || (isGits && GIT_STORES.has(name)) || SYSTEM_FOLDERS.has(inner);
      if (entry.isDirectory() && !isStore && folder.depth > 0 && !this.has(inner)) queue.set(inner, folder.depth - 1);
    }
  }

  private watch(path: string, folder: Folder): void {
    const old = folder.watcher;
    const note = (): void => void (events++, this.changed.add(path));
    folder.watcher =
      freeWatches > 0 ? attempt(() => watch(path, { persistent: false }, note).on("error", note)) : undefined;
    old?.close();
    freeWatches += (old ? 1 : 0) - (folder.watcher ? 1 : 0);
    this.unwatched[folder.watcher ? "delete" : "add"](path);
  }

  private forget(path: string): void {
    for (const { found } of this.searches.values()) found.delete(path);
    this.drop(path);
  }

  private drop(path: string): void {
    const folder = this.folders.get(path);
    if (!folder) return;
    this.folders.delete(path);
    this.unwatched.delete(path);
    folder.watcher?.close();
    if (folder.watcher) freeWatches++;
    for (const name of folder.entries.keys()) this.forget(join(path, name));
  }
}
