// The project's files as they were at the last snapshot, and the steps from there to now.
import { accessSync, constants, type Stats } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { holdsHome } from "@pi-consort/kit/files/project-root";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { LIMITS } from "../limits.ts";
import { type Content, isSame, type Step } from "../steps.ts";
import { hashBlob } from "../store/objects.ts";
import { readIgnoreRules } from "../store/ignore-rules.ts";
import type { Store } from "../store/store.ts";
import { Detector } from "./detector.ts";
import { CLOCK_SLACK_MS, findFolderMode, modeOf, readState, stampOf, statFile } from "./file.ts";
import { type Budget, fitIntoBudget, type Listed } from "./large-folders.ts";
import { findTwins } from "./name-case.ts";

/** git compares times by the second, so it can miss a second change to a file that is younger than this. */
const SETTLED_MS = 2000;

/** Long work that stops now and then, so that its caller can let Pi draw. */
type Work<Result> = Generator<void, Result>;
type Found = Listed & { stats: Stats | undefined };

async function finishInPieces<Result>(work: Work<Result>): Promise<Result> {
  for (let pausedAt = performance.now(); ;) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - pausedAt < 15) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
}

function canRead(path: string, stats: Stats): boolean {
  try {
    if (stats.isFile()) accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

export class Tree {
  private readonly store: Store;
  private readonly detector: Detector;
  /** Told of each file and folder that is not covered. */
  private readonly onLeftOut: (paths: string[]) => void;
  private readonly files = new Map<string, Content & { inode: number }>();
  /** The files that are checked whatever git says, each with its stamp if that can be trusted. */
  private readonly unsettled = new Map<string, string | undefined>();
  /** One of these that shrinks is not a new file. */
  private readonly tooLarge = new Set<string>();
  private takenAt = Date.now();
  /** The index catches up after a snapshot, while the model thinks. */
  private indexing: Promise<void> = Promise.resolve();

  private constructor(store: Store, detector: Detector, onLeftOut: (paths: string[]) => void) {
    this.store = store;
    this.detector = detector;
    this.onLeftOut = onLeftOut;
  }

  /** Takes the first snapshot. Throws with the reason if the folder can't be covered. */
  static async open(store: Store, onLeftOut: (paths: string[]) => void): Promise<Tree> {
    if (holdsHome(store.root)) throw new Error("this is your home folder, or holds it");
    const { files, tracked } = await readIgnoreRules(store.root);
    const tree = new Tree(store, new Detector(store, files), onLeftOut);
    try {
      await tree.readAll(tracked);
      return tree;
    } catch (error) {
      await tree.close();
      throw error;
    }
  }

  async takeSnapshot(): Promise<Step[]> {
    await this.indexing;
    const startedAt = Date.now();
    return finishInPieces(this.compare(await this.detector.scan(), startedAt));
  }

  /** Takes a snapshot synchronously, for an event whose handler Pi does not await. */
  takeSnapshotNow(): void {
    const startedAt = Date.now();
    const work = this.compare(this.detector.scanNow(), startedAt);
    while (!work.next().done);
  }

  /** Covers a file from the next snapshot on, even if it is ignored. */
  include(path: string): void {
    const inside = relative(this.store.root, path).replaceAll(sep, "/");
    if (isInside(this.store.root, path) && !/(^|\/)\.git\//.test(inside)) this.unsettled.set(inside, undefined);
  }

  async close(): Promise<void> {
    await this.indexing;
    this.detector.close();
  }

  private async readAll(tracked: readonly string[]): Promise<void> {
    const { root, folder } = this.store;
    // Pi's own files change with every message.
    const agentFolder = followLinks(dirname(dirname(folder)));
    if (isInside(root, agentFolder)) this.detector.leftOut.push(`${relative(root, agentFolder).replaceAll(sep, "/")}/`);
    const { wanted, indexed } = await this.detector.listAll();
    const paths = new Set([...wanted, ...tracked]);
    // An index may still have a name that has changed its case since.
    for (const path of findTwins(root, paths)) if (readState(join(root, path), () => "") === null) paths.delete(path);
    const found = await finishInPieces(this.statAll([...paths], LIMITS.project));
    const present = new Map(
      found.flatMap(({ path, stats }) => (stats && canRead(join(root, path), stats) ? [[path, stats] as const] : [])),
    );
    const stored = new Set(indexed);
    this.store.checkRoom(found.reduce((sum, { path, size }) => sum + (stored.has(path) ? 0 : size), 0));
    await this.detector.update(
      [...present.keys()],
      indexed.filter((path) => !present.has(path)),
    );
    const folderModes = new Map<string, number | undefined>();
    for (const [path, blob] of await this.detector.readBlobIds()) {
      const stats = present.get(path);
      const folderMode = stats && findFolderMode(dirname(join(root, path)), root, folderModes);
      if (stats) this.files.set(path, { blob, mode: modeOf(stats), size: stats.size, folderMode, inode: stats.ino });
      if (stats && stats.ctimeMs > this.takenAt - SETTLED_MS) this.watch(path, stats, this.takenAt);
    }
  }

  /** Whether this is a .gitignore that has changed by more than new patterns at its end. */
  private ignoresLess(path: string): boolean {
    const old = /(^|\/)\.gitignore$/.test(path) ? this.files.get(path) : undefined;
    const oldPart = (content: Buffer): string =>
      content.includes("!", old?.size) ? "" : hashBlob(content.subarray(0, old?.size));
    return old !== undefined && readState(join(this.store.root, path), oldPart)?.blob !== old.blob;
  }

  private watch(path: string, stats: Stats | undefined, at: number): void {
    this.unsettled.set(path, stats && stats.ctimeMs < at - CLOCK_SLACK_MS ? stampOf(stats) : undefined);
  }

  /** Leaves out what is too large. A file that is already covered stays so, whatever folder is left out. */
  private *statAll(paths: readonly string[], budget: Budget): Work<Found[]> {
    const fit = <File extends Listed>(files: File[]): File[] => {
      const { kept, leftOut } = fitIntoBudget(
        files.filter(({ path }) => !this.files.has(path)),
        budget,
      );
      this.detector.leftOut.push(...leftOut);
      if (leftOut.length > 0) this.onLeftOut(leftOut);
      return [...files.filter(({ path }) => this.files.has(path)), ...kept];
    };
    const [found, tooLarge]: [Found[], string[]] = [[], []];
    // By number first, which needs no look at the files.
    for (const { path } of fit(paths.map((one) => ({ path: one, size: 0 })))) {
      const stats = statFile(join(this.store.root, path));
      if (stats && stats.size > LIMITS.fileBytes) tooLarge.push(path);
      else found.push({ path, stats, size: stats?.size ?? 0 });
      yield;
    }
    for (const path of tooLarge) if (this.files.delete(path)) this.unsettled.delete(path);
    for (const path of tooLarge) this.tooLarge.add(path);
    if (tooLarge.length > 0) this.onLeftOut(tooLarge);
    return fit(found);
  }

  private *compare(suspects: readonly string[], startedAt: number): Work<Step[]> {
    const since = this.takenAt - CLOCK_SLACK_MS;
    // git names a file whose name has changed its case only by the new name.
    const hasNewFiles = suspects.some((path) => !this.files.has(path));
    const twins = hasNewFiles ? findTwins(this.store.root, [...suspects, ...this.files.keys()]) : [];
    const reported = new Set([...suspects, ...twins]);
    const changed: Found[] = [];
    for (const file of yield* this.statAll([...new Set([...reported, ...this.unsettled.keys()])], LIMITS.snapshot)) {
      const { path, stats } = file;
      if (!stats || stampOf(stats) !== this.unsettled.get(path) || reported.has(path)) changed.push(file);
      else if (stats.ctimeMs < startedAt - SETTLED_MS) this.unsettled.delete(path);
    }
    this.store.checkRoom(changed.reduce((sum, { size }) => sum + size, 0));

    const oldPaths = new Map(changed.map(({ path }) => [this.files.get(path)?.inode, join(this.store.root, path)]));
    const folderModes = new Map<string, number | undefined>();
    const mayUncover = changed.some(({ path }) => this.ignoresLess(path));
    const [steps, present, absent]: [Step[], string[], string[]] = [[], [], []];
    for (const { path, stats } of changed) {
      const whole = join(this.store.root, path);
      const last = this.files.get(path);
      const before = last ? { blob: last.blob, mode: last.mode, size: last.size, folderMode: last.folderMode } : null;
      const after = readState(whole, (content) => this.store.saveBlob(content));
      if (after) after.folderMode = findFolderMode(dirname(whole), this.store.root, folderModes);
      if (after) this.files.set(path, { ...after, inode: stats?.ino ?? 0 });
      else this.files.delete(path);
      if (after) this.watch(path, stats, startedAt);
      else this.unsettled.delete(path);
      if (after) present.push(path);
      else if (last) absent.push(path);
      yield;
      if (after === undefined || isSame(before, after)) continue;
      const isOlder = !before && stats !== undefined && stats.birthtimeMs > 0 && stats.birthtimeMs < since;
      const from = isOlder ? oldPaths.get(stats.ino) : undefined;
      // A file that has merely stopped being ignored was not made by anyone just now.
      if (isOlder && !from && stats.ctimeMs < since) continue;
      const wasUnseen = !before && (this.tooLarge.has(path) || mayUncover);
      steps.push({ path: whole, before, after, from, isFromElsewhere: ((isOlder || wasUnseen) && !from) || undefined });
    }
    for (const { path } of changed) this.tooLarge.delete(path);
    this.takenAt = startedAt;
    // If this fails, git only names the same files again.
    this.indexing = this.indexing.then(() => this.detector.update(present, absent)).catch(() => undefined);
    return steps;
  }
}
