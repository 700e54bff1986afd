// Tries changes on a repository's present state, in memory.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  findCommit,
  HEAD,
  INDEX,
  isLocalRef,
  isRef,
  listChangedKeys,
  listIndexPaths,
  mergeStash,
  OPERATION,
  type RepositoryChange,
  STASH,
  UPSTREAM,
  type Values,
} from "./change.ts";
import {
  createChange,
  findRemoteTips,
  listKeys,
  listMovedTips,
  listObjects,
  listRemoteTips,
  listTips,
} from "./compare.ts";
import { listDifferences } from "./differences.ts";
import { ELSEWHERE, nameOperation, Repository } from "./repository.ts";
import { shortName } from "./wording.ts";

function describeMismatch(key: string, now: Values): string {
  if (key === HEAD) return `${shortName(now[HEAD])} is checked out now`;
  if (key.startsWith(INDEX)) return `what is staged of ${key.slice(INDEX.length)} has changed since`;
  return key.startsWith(OPERATION)
    ? `the ${nameOperation(now) ?? "operation"} has gone on since`
    : `${shortName(key)} has moved since`;
}

export class Rehearsal {
  readonly repository: Repository;
  private readonly start: Values;
  /** Commits that were pushed to a place which no remote branch stands for. */
  private readonly pushed: readonly string[];
  private values: Values;
  private made: RepositoryChange[] = [];

  private constructor(repository: Repository, start: Values, pushed: readonly string[]) {
    this.repository = repository;
    this.start = start;
    this.values = start;
    this.pushed = pushed;
  }

  /** Undefined if the repository is gone. `changes` are all that may be tried. */
  static async open(root: string, changes: readonly RepositoryChange[]): Promise<Rehearsal | undefined> {
    const repository = Repository.at(root);
    if (!repository) return undefined;
    const values = { ...repository.readRefs(), ...repository.readOperation() };
    const paths = listIndexPaths(changes.flatMap(listKeys));
    const index = paths.length > 0 ? await repository.readIndex() : undefined;
    for (const path of paths) values[INDEX + path] = index?.get(path)?.value ?? "";
    return new Rehearsal(
      repository,
      values,
      changes.flatMap(({ pushed = [] }) => pushed),
    );
  }

  restart(): void {
    this.values = this.start;
    this.made = [];
  }

  /** Why the change can't be made next. A value that is already as it should be is none, so a cut-off undo can go on. */
  async findObstacle(change: RepositoryChange): Promise<string | undefined> {
    const { values: now, repository } = this;
    const [before, after, next] = [change.before.values, change.after.values, this.findNext(change)];
    const mismatches = Object.keys(before).filter(
      (key) => key !== STASH && !key.startsWith(UPSTREAM) && ![before[key], after[key]].includes(now[key] ?? ""),
    );
    const hasOnlyMoved = mismatches.length > 0 && mismatches.every((key) => key === HEAD || isRef(key));
    const [mismatch] = hasOnlyMoved && (await this.fitsPresentCommit(change)) ? [] : mismatches;
    if (mismatch) return describeMismatch(mismatch, now);
    if (HEAD in before && Object.keys(now).some((key) => key.startsWith(OPERATION) && now[key] && !(key in before)))
      return `a ${nameOperation(now) ?? "merge"} is in progress`;

    const keys = listChangedKeys(now, next);
    if (keys.length === 0) return undefined;
    if (!(HEAD in before) && keys.includes(now[HEAD] ?? "")) return describeMismatch(HEAD, now);
    const elsewhere = keys
      .map((key) => (key === HEAD ? (next[HEAD] ?? "") : key))
      .find((name) => now[ELSEWHERE + name]);
    if (elsewhere) return `${shortName(elsewhere)} is checked out in another working tree`;
    if (existsSync(join(repository.folder, "index.lock"))) return "another git is at work, or has left its index.lock";
    const found = await repository.lines(
      ["cat-file", "--batch-check"],
      keys.flatMap((key) => listObjects(key, next[key] ?? "")),
    );
    if (found.some((line) => line.endsWith(" missing"))) return "git no longer has what was there before";
    return this.checkCommits(change, keys, next);
  }

  make(change: RepositoryChange): void {
    this.values = this.findNext(change);
    this.made.push(change);
  }

  /** All that was made, as one change from the present state. Undefined if that changes nothing. */
  async sumUp(): Promise<RepositoryChange | undefined> {
    const keys = listChangedKeys(this.start, this.values);
    const needsCheckout = this.made.some(({ before }) => HEAD in before.values);
    return keys.length > 0 ? createChange(this.repository, [this.start, this.values], keys, needsCheckout) : undefined;
  }

  /** A change of the index alone holds on any commit that has its files as they were. */
  private async fitsPresentCommit(change: RepositoryChange): Promise<boolean> {
    const [keys, from] = [listKeys(change), findCommit(change.before.values)];
    const paths = listIndexPaths(keys);
    if (paths.length < keys.length) return false;
    // `git gc` may have removed the old commit.
    const differences = await listDifferences(this.repository, from, findCommit(this.values)).catch(() => undefined);
    return differences !== undefined && !paths.some((path) => differences.has(path));
  }

  private findNext(change: RepositoryChange): Values {
    const [before, after, next] = [change.before.values, change.after.values, { ...this.values }];
    for (const key of listKeys(change))
      next[key] = key === STASH ? mergeStash(next[key], before[key], after[key]) : (after[key] ?? "");
    // A branch that is deleted takes along the upstream that it has got since.
    for (const key of listKeys(change)) if (!next[key] && next[UPSTREAM + key]) next[UPSTREAM + key] = "";
    return next;
  }

  private async checkCommits(
    { before, remoteTips }: RepositoryChange,
    keys: readonly string[],
    next: Values,
  ): Promise<string | undefined> {
    const { values: now, repository } = this;
    const [own, tips] = [new Set(before.commits), listMovedTips(now, keys)];
    /** Those of the commits that leave, which are also on the way to one of `remotes`. */
    const listShared = async (
      from: readonly string[],
      kept: readonly string[],
      remotes: readonly string[],
    ): Promise<string[]> => {
      if (remotes.length === 0) return [];
      const leaving = await repository.listCommits(from, kept);
      const unshared = new Set(await repository.listCommits(leaving, [...kept, ...remotes]));
      return leaving.filter((id) => !unshared.has(id));
    };
    const isOwnOn = async (remotes: readonly string[]): Promise<boolean> =>
      tips.length > 0 &&
      (await listShared(before.commits, listMovedTips(next, keys), remotes)).some((id) => own.has(id));
    if (await isOwnOn(listRemoteTips(now))) return "it was pushed";
    if (await isOwnOn(this.pushed)) return "it may have been pushed";
    for (const key of keys.filter(isLocalRef))
      if ((await listShared([now[key] ?? ""], [next[key] ?? "", ...remoteTips], findRemoteTips(now, [key]))).length > 0)
        return "it was pushed";
    const lost = await repository.listCommits(tips, listTips(next));
    return lost.every((id) => own.has(id)) ? undefined : "no other branch has its commits any more";
  }
}
