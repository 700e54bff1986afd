// A git index of the session's own, which tells quickly which files may have changed.
import { randomUUID } from "node:crypto";
import { existsSync, linkSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { retryWhileOpen } from "@pi-consort/kit/files/retry-while-open";
import { LIMITS } from "../limits.ts";
import { type GitOptions, joinWithNul, runGit, runGitNow, splitAtNul } from "../store/git.ts";
import type { Store } from "../store/store.ts";

const MODIFIED = ["diff-files", "--name-only", "-z"];
const FIRST_LISTING_MS = 30_000;
const MAX_NESTED_LEVELS = 4;

export class Detector {
  /** Folders that are not looked into, each with its `/`. */
  readonly leftOut: string[] = [];
  private readonly store: Store;
  private readonly index: string;
  private readonly sharedIndex: string;
  private readonly ignoreFiles: readonly string[];

  constructor(store: Store, ignoreFiles: readonly string[]) {
    this.store = store;
    this.ignoreFiles = ignoreFiles;
    this.index = join(store.folder, `index-${randomUUID()}`);
    this.sharedIndex = join(store.folder, "index");
  }

  /** Starts from the last session's index, so that only what changed since is read. */
  async listAll(): Promise<{ wanted: string[]; indexed: string[] }> {
    // A link keeps the index's time, by which git knows the entries that it can't trust.
    if (existsSync(this.sharedIndex)) linkSync(this.sharedIndex, this.index);
    const list = async (options: string): Promise<string[]> =>
      splitAtNul(await this.git(this.listing(options), { timeout: FIRST_LISTING_MS }));
    const all = await this.withNestedRepositories(() => list("-coz"));
    const ignored = new Set(await list("-ciz"));
    return { wanted: all.filter((path) => !ignored.has(path)), indexed: [...(await this.readBlobIds()).keys()] };
  }

  async readBlobIds(): Promise<Map<string, string>> {
    const lines = splitAtNul(await this.git(["ls-files", "-sz"]));
    return new Map(lines.map((line) => [line.slice(line.indexOf("\t") + 1), line.slice(7, 47)]));
  }

  scan(): Promise<string[]> {
    const run = (args: string[]): Promise<Buffer> => this.git(args, { timeout: LIMITS.waitMs });
    return this.withNestedRepositories(async () =>
      (await Promise.all([MODIFIED, this.listing("-oz")].map(run))).flatMap(splitAtNul),
    );
  }

  scanNow(): string[] {
    return [MODIFIED, this.listing("-oz")].flatMap((args) =>
      splitAtNul(runGitNow(args, this.options({ timeout: LIMITS.waitMs }))),
    );
  }

  async update(present: readonly string[], absent: readonly string[]): Promise<void> {
    if (absent.length > 0)
      await this.git(["update-index", "--force-remove", "-z", "--stdin"], { input: joinWithNul(absent) });
    // Many files go into one pack, which is quicker and smaller than a file for each.
    const config = ["-c", "core.compression=1", ...(present.length > 500 ? ["-c", "core.bigFileThreshold=1"] : [])];
    if (present.length > 0)
      await this.git([...config, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
        input: joinWithNul(present),
      });
  }

  /** Leaves the index to the next session. */
  close(): void {
    if (existsSync(this.index)) retryWhileOpen(() => renameSync(this.index, this.sharedIndex));
    for (const path of [this.index, `${this.index}.lock`]) rmSync(path, { force: true });
  }

  /** git lists a nested repository as one folder, until the index has a file in it. */
  private async withNestedRepositories(list: () => Promise<string[]>): Promise<string[]> {
    let all = await list();
    for (let level = 0; level < MAX_NESTED_LEVELS && all.some((path) => path.endsWith("/")); level++) {
      const blob = this.store.saveBlob(Buffer.alloc(0));
      const entries = all.flatMap((path) => (path.endsWith("/") ? `100644 ${blob}\t${path}.placeholder` : []));
      await this.git(["update-index", "-z", "--index-info"], { input: joinWithNul(entries) });
      all = await list();
    }
    return all;
  }

  private listing(options: string): string[] {
    const folders = this.leftOut.map((folder) => `--exclude=/${folder.replace(/[*?[\\]/g, "\\$&")}`);
    return [
      "ls-files",
      options,
      "--exclude-standard",
      ...this.ignoreFiles.map((path) => `--exclude-from=${path}`),
      ...folders,
    ];
  }

  private options(more?: Partial<GitOptions>): GitOptions {
    const { root } = this.store;
    return this.store.options({ ...more, cwd: root, env: { GIT_WORK_TREE: root, GIT_INDEX_FILE: this.index } });
  }

  private git(args: readonly string[], more?: Partial<GitOptions>): Promise<Buffer> {
    return runGit(args, this.options(more));
  }
}
