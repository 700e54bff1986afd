// The state of the project's repositories at the last look. git is asked only when a file of its own has changed.
import { randomUUID } from "node:crypto";
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../limits.ts";
import { CLOCK_SLACK_MS } from "../snapshot/file.ts";
import type { Store } from "../store/store.ts";
import { listChangedKeys, type Values } from "./change.ts";
import { type Index, Repository } from "./repository.ts";

const DAY_MS = 86_400_000;
/** Some disks keep only every other second. */
const COARSE_MS = 2000;

/** By each repository's root, the name of the files in the store that hold its state. */
export type GitBaseline = Record<string, string>;

export interface State {
  id: string;
  repository: Repository;
  /** All but the index. */
  values: Values;
  operation: Values;
  indexStamp: string;
  /** The files and folders whose stamps show a change of the refs. */
  watched: string[];
  stamp: string;
  index?: Promise<Index> | undefined;
}

export const readTime = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A file that is too new to show its next change never has the same stamp twice. A hard link changes only the ctime. */
function readStamp(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return "";
  const isNew = Math.abs(Date.now() - stats.mtimeMs) < (stats.mtimeMs % 1000 === 0 ? COARSE_MS : CLOCK_SLACK_MS);
  return isNew ? randomUUID() : `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** git renames each new ref into place, so its folder shows the change. */
function listWatched({ folder, commonFolder }: Repository): string[] {
  const listFolders = (path: string): string[] => [
    path,
    ...(existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory())
      .flatMap(({ name }) => listFolders(join(path, name))),
  ];
  return [
    ...["HEAD", "reftable"].map((name) => join(folder, name)),
    ...["config", "packed-refs", "logs/refs/stash", "reftable", "worktrees"].map((name) => join(commonFolder, name)),
    ...listFolders(join(commonFolder, "refs")),
  ];
}

export class GitWatcher {
  private readonly store: Store;
  private readonly folder: string;
  /** The project's root, and each nested repository that a call has worked in. */
  private readonly states = new Map<string, State | undefined>();

  /** With a baseline, it goes on from where a killed Pi was. */
  constructor(store: Store, baseline: GitBaseline = {}) {
    this.store = store;
    this.folder = join(store.folder, "git-states");
    this.include([store.root, ...store.otherRoots]);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    for (const path of readdirSync(this.folder).map((name) => join(this.folder, name)))
      if (Date.now() - readTime(path) > LIMITS.storeDays * DAY_MS) rmSync(path, { force: true });
    for (const [root, id] of Object.entries(baseline)) {
      const [repository, path] = [Repository.at(root), join(this.folder, id)];
      const text = existsSync(path) ? readFileSync(path, "utf8") : "";
      if (!repository || !text) continue;
      const values = JSON.parse(text) as Values;
      this.states.set(root, { id, repository, values, operation: {}, indexStamp: "?", watched: [], stamp: "?" });
    }
  }

  get baseline(): GitBaseline {
    return Object.fromEntries([...this.states].flatMap(([root, state]) => (state ? [[root, state.id]] : [])));
  }

  /** The innermost repository that holds a file or a folder, or else the root of its folder or of the project. */
  findRoot(path: string, cache: Map<string, string> = new Map()): string {
    const root = this.store.findRoot(path);
    if (root === undefined || path.length <= root.length) return root ?? this.store.root;
    const found = cache.get(path) ?? (existsSync(join(path, ".git")) ? path : this.findRoot(dirname(path), cache));
    cache.set(path, found);
    return found;
  }

  /** Covers the repositories of these paths from the next look on. */
  include(paths: readonly string[]): void {
    for (const root of paths.map((path) => this.findRoot(path))) this.states.set(root, this.states.get(root));
  }

  look(): void {
    for (const [root, last] of this.states) this.replace(root, this.read(root, last));
  }

  /** While a call runs, only a repository that is not covered yet may be looked at. */
  lookAtNew(): void {
    for (const [root, last] of this.states) if (!last) this.replace(root, this.read(root, last));
  }

  /** Looks again, and gives `work` each repository's last state and its new one. */
  async compare<Result>(
    work: (states: Map<string, [State | undefined, State | undefined]>) => Promise<Result>,
  ): Promise<Result> {
    const pairs = new Map<string, [State | undefined, State | undefined]>();
    for (const [root, last] of this.states) pairs.set(root, [last, this.read(root, last)]);
    try {
      return await work(pairs);
    } finally {
      for (const [root, [, now]] of pairs) this.replace(root, now);
    }
  }

  readIndex(state: State): Promise<Index> {
    return (state.index ??= state.repository.readIndex(join(this.folder, `${state.id}.index`)));
  }

  close(): void {
    for (const root of this.states.keys()) this.replace(root, undefined);
  }

  private replace(root: string, state: State | undefined): void {
    const last = this.states.get(root);
    if (last && last !== state)
      for (const name of [last.id, `${last.id}.index`]) rmSync(join(this.folder, name), { force: true });
    this.states.set(root, state);
  }

  /** Undefined if there is no repository, or git refuses it. */
  private read(root: string, last: State | undefined): State | undefined {
    try {
      const repository = Repository.at(root);
      if (!repository) return undefined;
      const index = join(repository.folder, "index");
      const [operation, indexStamp] = [repository.readOperation(), readStamp(index)];
      const isSameIndex = last?.indexStamp === indexStamp;
      const isSameOperation = listChangedKeys(last?.operation ?? {}, operation).length === 0;
      if (isSameIndex && isSameOperation && last.stamp === last.watched.map(readStamp).join()) return last;

      const watched = listWatched(repository);
      const stamp = watched.map(readStamp).join();
      const [id, values] = [randomUUID(), { ...repository.markReflog(repository.readRefs()), ...operation }];
      if (indexStamp) copyFileSync(index, join(this.folder, `${id}.index`), constants.COPYFILE_FICLONE);
      writeFileSync(join(this.folder, id), JSON.stringify(values), { mode: 0o600 });
      return {
        id,
        repository,
        values,
        operation,
        indexStamp,
        watched,
        stamp,
        index: isSameIndex ? last.index : undefined,
      };
    } catch {
      // A change of this repository is then recorded as one that can't be reversed.
      return undefined;
    }
  }
}
