// The project's files as they were at the last snapshot, and the steps from there to now.
import { existsSync, type Stats } from "node:fs";
import { dirname, extname, join, relative, sep } from "node:path";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { holdsHome } from "@pi-consort/kit/files/project-root";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { LIMITS } from "../limits.ts";
import { type Content, isSame, type Step } from "../steps.ts";
import { hashBlob } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { Borrowed, readSizes } from "./borrow.ts";
import { borrowedFolder, Contents } from "./contents.ts";
import { Detector } from "./detector.ts";
import { type Found, findSteps, foldersAbove } from "./find-steps.ts";
import { CLOCK_SLACK_MS, findFolderMode, isBehindLink, modeOf, readFolder, readState, statFile } from "./file.ts";
import { findIgnored, gatherRules } from "./ignore-rules.ts";
import { type Budget, findFloods, fitIntoBudget, type Listed } from "./large-folders.ts";
import { findTwins } from "./name-case.ts";
import * as saved from "./saved.ts";
import { type Checkpoint, KIND, type KnownFile, SOURCE } from "./saved.ts";
import { type Listing, Walker } from "./walker.ts";
import { runAtOnce, runInPieces, type Work } from "./work.ts";

/** Some disks keep times only to two seconds. */
const COARSE_SLACK_MS = 2000;
/** An ignored file that has changed in so many snapshots in a row, so also between calls, is some program's log. */
const BUSY_SNAPSHOTS = 3;

export interface Progress {
  done: number;
  total: number;
}

interface Observer {
  progress: Progress;
  /** Told of each file, folder and kind of file whose content is not stored. */
  onLeftOut: (paths: string[]) => void;
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const limitOf = (kind: number): number =>
  kind === KIND.ignored ? Math.min(LIMITS.ignoredFileBytes, LIMITS.fileBytes) : LIMITS.fileBytes;

const isUnchanged = (file: KnownFile, stats: Stats): boolean =>
  file.ctimeMs === stats.ctimeMs &&
  file.mtimeMs === stats.mtimeMs &&
  file.size === stats.size &&
  file.ino === stats.ino &&
  file.mode === modeOf(stats);

export class Tree {
  checkpoint: Checkpoint;
  private readonly store: Store;
  private readonly folder: string;
  private readonly observer: Observer;
  private readonly walker: Walker;
  private readonly detector: Detector;
  private readonly files = new Map<string, KnownFile>();
  /** The folders that are not looked into. */
  private readonly closed = new Map<string, KnownFile>();
  /** The paths that a tool has named, and the tracked ones that are gone. No ignore rule applies to them. */
  private readonly wanted = new Set<string>();
  /** The endings of which there are too many ignored files, and those files. */
  private readonly floods = { endings: new Set<string>(), paths: new Set<string>() };
  /** In how many snapshots in a row each ignored file has changed. */
  private streaks = new Map<string, number>();
  private readonly folderModes = { own: new Map<string, number | undefined>(), byFolder: new Map<string, number>() };
  /** The detector's index catches up after a snapshot, while the call runs or the model thinks. */
  private indexing: Promise<void> = Promise.resolve();

  private constructor(store: Store, checkpoint: Checkpoint, observer: Observer) {
    this.store = store;
    this.checkpoint = checkpoint;
    this.observer = observer;
    this.folder = saved.snapshotFolder(store, checkpoint.folder);
    this.walker = new Walker(store, this.folder);
    this.detector = new Detector(store, this.folder, this.files);
    // Pi's own files change with every message.
    const agentFolder = followLinks(dirname(dirname(store.folder)));
    if (isInside(store.root, agentFolder)) this.walker.leftOut.add(`${this.fromRoot(agentFolder)}/`);
  }

  /** Takes the first snapshot. Throws with the reason if the folder can't be covered. */
  static async open(store: Store, observer: Observer): Promise<Tree> {
    if (holdsHome(store.root)) throw new Error("this is your home folder, or holds it");
    store.checkRoom(0);
    const tree = new Tree(store, saved.startLog(store), observer);
    try {
      await tree.readAll();
      return tree;
    } catch (error) {
      await saved.removeSnapshots(store, tree.checkpoint.folder);
      throw error;
    }
  }

  /** The steps from a snapshot that any process has taken, up to now. */
  static async findStepsSince(store: Store, checkpoint: Checkpoint): Promise<Step[]> {
    const known = saved.readLog(store, checkpoint);
    if (!known) throw new Error("Pi was killed while it ran, and its snapshot is gone");
    const tree = new Tree(store, checkpoint, { progress: { done: 0, total: 0 }, onLeftOut: () => undefined });
    tree.remember(known);
    for (const [path, { kind }] of tree.closed) if (kind === KIND.leftOut) tree.walker.leftOut.add(path);
    const listing = await tree.run(tree.walker.list(tree.files));
    const found = await tree.run(tree.findChanged([...tree.files.keys()], listing));
    return tree.run(tree.describe(found, listing));
  }

  /** False if someone has deleted what it keeps in the store. */
  get isOnDisk(): boolean {
    return existsSync(this.folder);
  }

  /** If this fails, the next one finds the same changes. Finding the steps costs more than only taking it. */
  async takeSnapshot(needsSteps: boolean): Promise<Step[]> {
    await this.indexing;
    const startedAt = Date.now();
    const [suspects, listing] = await Promise.all([
      this.run(this.detector.listSuspects()),
      this.run(this.walker.list(this.files)),
    ]);
    const found = await this.run(this.findChanged(suspects, listing));
    const steps = needsSteps ? await this.run(this.describe(found, listing)) : [];
    this.commit(found, startedAt);
    this.updateIndex();
    return steps;
  }

  takeSnapshotNow(): void {
    const startedAt = Date.now();
    const [suspects, listing] = [runAtOnce(this.detector.listSuspects()), runAtOnce(this.walker.list(this.files))];
    this.commit(runAtOnce(this.findChanged(suspects, listing)), startedAt);
  }

  /** Covers a file from the next snapshot on, even if it is ignored. */
  include(path: string): void {
    const inside = this.fromRoot(path);
    if (isInside(this.store.root, path) && !/(^|\/)\.git\//.test(inside)) this.wanted.add(inside);
  }

  /** The ignored files that are among these paths, or in them. */
  listIgnored(paths: readonly string[]): string[] {
    if (paths.length === 0) return [];
    const ignored = [...this.files].flatMap(([path, { kind }]) =>
      kind === KIND.ignored ? join(this.store.root, path) : [],
    );
    return ignored.filter((file) => paths.some((path) => isInside(path, file)));
  }

  async close(): Promise<void> {
    await this.indexing;
    try {
      saved.writeCache(this.store, this.checkpoint, this.files);
    } finally {
      await saved.removeSnapshots(this.store, this.checkpoint.folder);
    }
  }

  private run<Result>(work: Work<Result>): Promise<Result> {
    return runInPieces(work, this.store.signal);
  }

  private fromRoot(path: string): string {
    return relative(this.store.root, path).replaceAll(sep, "/");
  }

  /** Without an index, the next snapshot is only slower. */
  private updateIndex(): void {
    this.indexing = new Promise(setImmediate).then(() => this.run(this.detector.update())).catch(() => undefined);
  }

  private startStage(total: number): Progress {
    return Object.assign(this.observer.progress, { done: 0, total });
  }

  /** Reads only the files whose bytes neither git nor the last session has. */
  private async readAll(): Promise<void> {
    const { store, folder } = this;
    this.startStage(0);
    const borrow = (prefix: string, index: number): Promise<Borrowed | undefined> =>
      Borrowed.open(store, prefix, borrowedFolder(folder, index + 1));
    const [top] = await Promise.all([borrow("", 0), gatherRules(store.root, folder)]);
    const [listing, cache] = await Promise.all([this.run(this.walker.list(this.files)), this.readCache()]);
    const repositories = [top];
    for (const prefix of listing.repositories) if (prefix) repositories.push(await borrow(prefix, repositories.length));
    const paths = listing.files;
    for (const repository of repositories) {
      await repository?.checked;
      if ([...listing.closed].some((path) => !path.endsWith(".git/")))
        for (const path of repository?.entries.keys() ?? [])
          if (!listing.open.has(folderOf(path)) && this.isInIgnoredFolder(path, listing)) paths.push(path);
    }
    const unread = await this.run(this.reuse(this.fit(paths, LIMITS.project), listing, repositories, cache));
    const found = await this.run(this.read(unread, listing, LIMITS.project));
    for (const { path, now } of found) if (now) (path.endsWith("/") ? this.closed : this.files).set(path, now);
    const { takenAt } = this.checkpoint;
    for (const part of [this.files, this.closed])
      this.checkpoint = saved.addToLog(store, this.checkpoint, part, takenAt);
    if (unread.length > LIMITS.fewFiles) saved.writeCache(store, this.checkpoint, this.files);
    this.updateIndex();
  }

  /** Leaves out what a power cut or pruning has taken from the store. */
  private async readCache(): Promise<Map<string, KnownFile>> {
    const cache = [...saved.readCache(this.store)];
    const sizes = await readSizes(
      this.store,
      this.store.folder,
      cache.map(([, { blob }]) => blob),
    );
    return new Map(cache.filter(([, { size }], index) => sizes[index] === size));
  }

  /** Takes in the files that need no reading, and gives the rest. */
  private *reuse(
    paths: readonly string[],
    listing: Listing,
    repositories: readonly (Borrowed | undefined)[],
    cache: ReadonlyMap<string, KnownFile>,
  ): Work<Found[]> {
    const unread: Found[] = [];
    const progress = this.startStage(paths.length);
    const at = Date.now();
    for (const path of paths) {
      if (++progress.done % 100 === 0) yield;
      const stats = this.stat(path, listing);
      if (!stats) continue;
      let source = repositories.length;
      let entry: number | undefined;
      while (source > 0 && (entry = repositories[source - 1]?.entries.get(path)) === undefined) source--;
      const cached = cache.get(path);
      const kind = entry !== undefined ? KIND.wanted : cached?.kind === KIND.ignored ? KIND.ignored : KIND.plain;
      const blob = entry === undefined ? undefined : repositories[source - 1]?.findBlob(entry, stats);
      if (stats.size > LIMITS.fileBytes) unread.push({ path, stats, kind });
      else if (blob) this.files.set(path, this.toKnown(path, blob, stats, source, kind, at));
      else if (cached && isUnchanged(cached, stats))
        this.files.set(path, this.toKnown(path, cached.blob, stats, SOURCE.store, kind, at));
      else unread.push({ path, stats, kind: kind === KIND.wanted ? kind : KIND.plain });
    }
    return unread;
  }

  private toKnown(path: string, blob: string, stats: Stats, source: number, kind: number, at: number): KnownFile {
    const { size, ino, mtimeMs } = stats;
    const slack = stats.ctimeMs % 1000 === 0 ? COARSE_SLACK_MS : CLOCK_SLACK_MS;
    const ctimeMs = stats.ctimeMs < at - slack ? stats.ctimeMs : 0;
    return {
      blob,
      mode: modeOf(stats),
      size,
      folderMode: this.findFolderMode(path),
      ino,
      mtimeMs,
      ctimeMs,
      source,
      kind,
    };
  }

  private findFolderMode(path: string): number {
    const [{ own, byFolder }, { root }, folder] = [this.folderModes, this.store, folderOf(path)];
    if (!byFolder.has(folder)) byFolder.set(folder, findFolderMode(dirname(join(root, path)), root, own) ?? 0);
    return byFolder.get(folder) ?? 0;
  }

  private isInIgnoredFolder(path: string, { closed }: Listing): boolean {
    return foldersAbove(path).some((folder) => closed.has(folder) && !this.walker.leftOut.has(folder));
  }

  private stat(path: string, listing: Listing): Stats | undefined {
    const whole = `${this.store.root}/${path}`;
    return listing.open.has(folderOf(path)) || !isBehindLink(join(whole)) ? statFile(whole) : undefined;
  }

  private leaveOut(folders: readonly string[]): void {
    for (const folder of folders) this.walker.leftOut.add(folder);
    this.observer.onLeftOut([...folders]);
  }

  /** Leaves out folders by the number of their files, which needs no look at those. */
  private fit(paths: readonly string[], budget: Budget): readonly string[] {
    if (paths.length <= budget.files) return paths;
    const { kept, leftOut } = fitIntoBudget(
      paths.map((path) => ({ path, size: 0 })),
      budget,
    );
    this.leaveOut(leftOut);
    return kept.map(({ path }) => path);
  }

  private *findChanged(suspects: readonly string[], listing: Listing): Work<Found[]> {
    const { files, wanted } = this;
    const isUnlisted = (path: string): boolean =>
      !listing.open.has(folderOf(path)) && foldersAbove(path).some((folder) => listing.closed.has(folder));
    const news = listing.files.filter((path) => !this.floods.paths.has(path) || wanted.has(path));
    // A file whose name has changed its case still seems to be there under the old one.
    const twins = new Set(news.length > 0 ? findTwins(this.store.root, [...news, ...files.keys()]) : []);
    const paths = new Set([
      ...suspects,
      ...twins,
      ...this.fit(news, LIMITS.project),
      ...[...wanted].filter(isUnlisted),
    ]);
    const changed: Found[] = [];
    const progress = this.startStage(paths.size);
    for (const path of paths) {
      if (++progress.done % 100 === 0) yield;
      const [last, stats] = [files.get(path), this.stat(path, listing)];
      if (last && stats ? isUnchanged(last, stats) && !twins.has(path) : !last && !stats) continue;
      const kind = wanted.has(path) || last?.kind === KIND.wanted ? KIND.wanted : KIND.plain;
      changed.push({ path, stats, last, kind });
    }
    return yield* this.read(changed, listing, LIMITS.snapshot);
  }

  /** Leaves out the new files of which there are too many. One that is already covered stays so. */
  private keepWithin(found: readonly Found[], budget: Budget): Found[] {
    const { endings, paths } = this.floods;
    const toListed = (file: Found): Found & Listed => {
      const size = file.stats?.size ?? 0;
      return { ...file, size: size > limitOf(file.kind) ? 0 : size };
    };
    const news = found.filter(({ last }) => !last).map(toListed);
    const ignored = news.filter(({ kind }) => kind === KIND.ignored);
    for (const ending of findFloods(ignored, LIMITS.ignoredOfOneKind)) endings.add(ending);
    for (const { path } of ignored) if (endings.has(extname(path))) paths.add(path);
    this.observer.onLeftOut([...endings].map((ending) => `ignored *${ending} files`));
    const { kept, leftOut } = fitIntoBudget(
      news.filter(({ path, kind }) => kind !== KIND.ignored || !paths.has(path)),
      budget,
    );
    this.leaveOut(leftOut);
    return [...found.filter(({ last }) => last), ...kept];
  }

  /** Stores the files that have changed, and adds the closed folders that have. */
  private *read(changed: readonly Found[], listing: Listing, budget: Budget): Work<Found[]> {
    const { store } = this;
    const unsure = changed.flatMap(({ path, stats, kind }) => (stats && kind === KIND.plain ? path : []));
    const ignored = yield* findIgnored(store, this.folder, unsure);
    for (const file of changed) if (ignored.has(file.path)) file.kind = KIND.ignored;
    const found = this.keepWithin(changed, budget);
    store.checkRoom(
      found.reduce((sum, { stats, kind }) => sum + (stats && stats.size <= limitOf(kind) ? stats.size : 0), 0),
    );

    for (const cache of Object.values(this.folderModes)) cache.clear();
    const [contents, progress, tooLarge] = [
      new Contents(store, found.length),
      this.startStage(found.length),
      [] as string[],
    ];
    for (const file of found) {
      const { path, last, kind } = file;
      const isBusy = last !== undefined && (this.streaks.get(path) ?? 0) >= BUSY_SNAPSHOTS;
      const save = (content: Buffer): string => {
        file.isLog = isBusy && content.length > last.size && hashBlob(content.subarray(0, last.size)) === last.blob;
        return contents.save(content);
      };
      // These times come before the reading, so that a change meanwhile shows the next time.
      const [at, whole] = [Date.now(), join(store.root, path)];
      const stats = file.stats && statFile(whole);
      const state = stats ? readState(whole, save, limitOf(kind)) : null;
      file.isUnreadable = state === undefined;
      if (state && stats) {
        const source = state.isUnstored ? SOURCE.none : SOURCE.store;
        file.now = { ...this.toKnown(path, state.blob, stats, source, kind, at), size: state.size, mode: state.mode };
      }
      if (state?.isUnstored && kind !== KIND.ignored) tooLarge.push(path);
      if (state?.isUnstored) file.isLog = isBusy && state.size > last.size && stats?.ino === last.ino;
      progress.done++;
      yield* contents.pause();
    }
    yield* contents.flush();
    this.observer.onLeftOut(tooLarge);
    return [...this.readClosed(listing), ...found];
  }

  private readClosed({ closed }: Listing): Found[] {
    const { leftOut } = this.walker;
    return [...new Set([...this.closed.keys(), ...closed, ...leftOut])].flatMap((path) => {
      const [last, kind] = [this.closed.get(path), leftOut.has(path) ? KIND.leftOut : KIND.ignored];
      const whole = join(this.store.root, path.slice(0, -1));
      const state: Content | undefined = closed.has(path) || leftOut.has(path) ? readFolder(whole) : undefined;
      if (isSame(state ?? null, last ?? null)) return [];
      const times = { folderMode: this.findFolderMode(path.slice(0, -1)), ino: 0, mtimeMs: 0, ctimeMs: 0 };
      return { path, last, kind, now: state && { ...state, ...times, source: SOURCE.none, kind } };
    });
  }

  private *describe(found: readonly Found[], listing: Listing): Work<Step[]> {
    const borrowed = found.flatMap(({ last, now }) => (last && last.source > 0 && last.blob !== now?.blob ? last : []));
    this.store.checkRoom(borrowed.reduce((sum, { size }) => sum + size, 0));
    const contents = new Contents(this.store, borrowed.length);
    const ids = yield* contents.copy(this.folder, borrowed);
    yield* contents.flush();
    const since = this.checkpoint.takenAt - CLOCK_SLACK_MS;
    return findSteps(found, { root: this.store.root, since, ids, closed: this.closed, open: listing.open });
  }

  private remember(changes: saved.Changes): void {
    for (const [path, file] of changes) {
      const known = path.endsWith("/") ? this.closed : this.files;
      if (!file && known.get(path)?.kind === KIND.wanted) this.wanted.add(path);
      if (file) known.set(path, file);
      else known.delete(path);
      if (known === this.files) this.detector.noteChange(path);
    }
  }

  private commit(found: readonly Found[], takenAt: number): void {
    const changes = new Map(found.flatMap(({ path, last, now }) => (last || now ? [[path, now] as const] : [])));
    this.checkpoint = saved.addToLog(this.store, this.checkpoint, changes, takenAt);
    this.remember(changes);
    const busy = found.filter(({ last, now }) => now?.kind === KIND.ignored && last?.blob !== now.blob);
    this.streaks = new Map(busy.map(({ path }) => [path, (this.streaks.get(path) ?? 0) + 1]));
  }
}
