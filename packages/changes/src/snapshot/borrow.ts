// A repository of the user's already has the bytes of most files. We link to its objects from a repository of our own,
// where they outlast its `git gc` and its deletion. git never writes there, since that would touch the originals.
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  type Stats,
  statSync,
  utimesSync,
} from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { plainGitEnvironment } from "@pi-consort/kit/programs/find";
import { askUsersGit, ensureRepository, joinWithNul, runGit, splitAtNul } from "../store/git.ts";
import { hashBlob } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { readState, statFile } from "./file.ts";
import { GitIndex } from "./git-index.ts";

/** These can change a file's bytes and keep its size. A change of line endings can't. */
const CONVERSIONS = ["filter", "ident", "working-tree-encoding"];
const MAX_SAMPLES = 100;
const MAX_ALTERNATE_LEVELS = 5;

const listNames = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** Links the packs, and of the loose objects those that are needed. Throws where the disk can't link them. */
function linkObjects(from: string, to: string, isNeeded: (id: string) => boolean, level = 0): void {
  function link(folder: string, name: string): void {
    if (!existsSync(join(to, folder, name))) linkSync(join(from, folder, name), join(to, folder, name));
  }
  for (const name of listNames(join(from, "pack"))) if (/^[^.].*\.(pack|idx)$/.test(name)) link("pack", name);
  for (const folder of listNames(from).filter((name) => /^[\da-f]{2}$/.test(name))) {
    mkdirSync(join(to, folder), { recursive: true });
    for (const name of listNames(join(from, folder))) if (isNeeded(folder + name)) link(folder, name);
  }
  const alternates = join(from, "info", "alternates");
  if (level < MAX_ALTERNATE_LEVELS && existsSync(alternates))
    for (const line of readFileSync(alternates, "utf8").match(/^[^#\n].*/gm) ?? [])
      linkObjects(resolve(from, line), to, isNeeded, level + 1);
}

/** By their order, the blobs' sizes. NaN for one that is missing. */
export async function readSizes(store: Store, gitFolder: string, ids: readonly string[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const options = { input: `${ids.join("\n")}\n`, env: { GIT_DIR: gitFolder } };
  return (await store.git(["cat-file", "--buffer", "--batch-check=%(objectsize)"], options))
    .toString("latin1")
    .split("\n")
    .map(Number);
}

interface Place {
  /** The top of the user's work tree. */
  top: string;
  /** Our repository for it. */
  folder: string;
  hash: string;
}

async function readIndex(store: Store, path: string, { top, folder, hash }: Place): Promise<GitIndex> {
  const read = (file: string): GitIndex => new GitIndex(readFileSync(file), hash === "sha1" ? 20 : 32);
  const index = read(path);
  if (index.isPlain) return index;
  for (const name of readdirSync(dirname(path)).filter((one) => /^(shared)?index(\.[\da-f]+)?$/.test(one)))
    copyFileSync(join(dirname(path), name), join(folder, name));
  // git would read the files again that are about as new as the copy.
  utimesSync(join(folder, "index"), new Date(), new Date(Date.now() + 60_000));
  const sparse = ["-c", "core.sparseCheckout=true", "-c", "core.sparseCheckoutCone=true", "-c", "index.sparse=true"];
  await store.git([...sparse, "update-index", "--no-split-index", "--index-version=2", "--force-write-index"], {
    cwd: top,
    env: { GIT_DIR: folder, GIT_WORK_TREE: top },
  });
  return read(join(folder, "index"));
}

async function listConverted(store: Store, { top, folder }: Place, paths: readonly string[]): Promise<Set<string>> {
  // Without its index, git neither touches a split one nor fetches what a partial clone lacks.
  const env = { ...plainGitEnvironment(), GIT_INDEX_FILE: join(folder, "no-index"), GIT_FLUSH: "0" };
  const options = { cwd: top, env, input: joinWithNul(paths), signal: store.signal };
  const fields = splitAtNul(await runGit(["-c", "core.fsmonitor=false", "check-attr", "-az", "--stdin"], options));
  return new Set(
    fields.filter((_, at) => at % 3 === 0 && CONVERSIONS.includes(fields[at + 1] ?? "") && fields[at + 2] !== "unset"),
  );
}

export class Borrowed {
  /** Each tracked file's entry, by its path from the project's root. */
  readonly entries = new Map<string, number>();
  /** Until this settles, no blob is found. */
  readonly checked: Promise<void>;
  private readonly index: GitIndex;
  private readonly writtenAt: number;
  private readonly ids: string[];
  /** The size of each entry's blob, if that can be used. */
  private sizes: number[] = [];

  private constructor(store: Store, place: Place, objects: string, index: GitIndex, writtenAt: number) {
    this.index = index;
    this.writtenAt = writtenAt;
    this.ids = index.paths.map((_, entry) => index.idOf(entry));
    // Whatever fails here only means that the files are read.
    this.checked = this.check(store, place, objects).catch(() => undefined);
  }

  /** Undefined unless git has a repository with an index there. `prefix` is empty, or ends with `/`. */
  static async open(store: Store, prefix: string, folder: string): Promise<Borrowed | undefined> {
    const top = join(store.root, prefix);
    if (!existsSync(join(top, ".git"))) return undefined;
    const questions = ["--show-prefix", "--show-object-format", "--git-path", "index", "--git-path", "objects"];
    const [above, hash = "", indexPath, objects] = (await askUsersGit(top, "rev-parse", ...questions)).split("\n");
    if (above || !indexPath || !objects) return undefined;
    const place = { top, folder, hash };
    ensureRepository(folder, hash);
    try {
      const writtenAt = statSync(resolve(top, indexPath)).mtimeMs;
      const index = await readIndex(store, resolve(top, indexPath), place);
      const borrowed = new Borrowed(store, place, resolve(top, objects), index, writtenAt);
      index.paths.forEach((path, entry) => borrowed.entries.set(prefix + path, entry));
      return borrowed;
    } catch {
      return undefined;
    }
  }

  /** The blob that has exactly this file's bytes, if there is one. */
  findBlob(entry: number, stats: Stats): string | undefined {
    // A file that is as new as the index may have changed again without a change of its times.
    const isSure = Math.max(stats.mtimeMs, stats.ctimeMs) < this.writtenAt && this.sizes[entry] === stats.size;
    return isSure && this.index.isUnchanged(entry, stats) ? this.ids[entry] : undefined;
  }

  private async check(store: Store, place: Place, objects: string): Promise<void> {
    const { paths } = this.index;
    let needed: Set<string> | undefined;
    linkObjects(objects, join(place.folder, "objects"), (id) => (needed ??= new Set(this.ids)).has(id));
    const [sizes, converted] = await Promise.all([
      readSizes(store, place.folder, this.ids),
      listConverted(store, place, paths),
    ]);
    if (converted.size > 0) for (const [entry, path] of paths.entries()) if (converted.has(path)) sizes[entry] = NaN;
    this.sizes = sizes;
    if (!this.passesSamples(place)) this.sizes = [];
  }

  /** A filter whose attribute has been removed leaves no trace, so one file of each kind is read to make sure. */
  private passesSamples({ top, hash }: Place): boolean {
    const kinds = new Set<string>();
    return this.index.paths.every((path, entry) => {
      if (kinds.size >= MAX_SAMPLES || kinds.has(extname(path))) return true;
      const stats = statFile(join(top, path));
      const blob = stats && this.findBlob(entry, stats);
      if (!blob) return true;
      kinds.add(extname(path));
      const state = readState(join(top, path), (content) => hashBlob(content, hash));
      return !state || state.isUnstored === true || state.blob === blob;
    });
  }
}
