// Which of a call's files git wrote, and which versions it took from the project. A file that matches git's may be either.
import { join, relative, sep } from "node:path";
import { stampOf, statFile } from "../snapshot/file.ts";
import type { Step } from "../steps.ts";
import { splitAtNul } from "../store/git.ts";
import type { Store } from "../store/store.ts";
import {
  firstWord,
  isWithin,
  listIndexPaths,
  splitLines,
  STASH,
  subtractLines,
  type Taken,
  toLines,
  type Values,
} from "./change.ts";
import { listTips } from "./compare.ts";
import { type Index, listBlobs, nameOperation, type Repository } from "./repository.ts";

const CONFLICT_MARKER = /^([<=>|])\1{6}/;
/** Beyond these, a file that git may have written and then committed goes back only if it is chosen, and git with it. */
const [MAX_LOOKUPS, MAX_DOUBTFUL] = [50_000, 200];

const toOwnLines = (content: Buffer | undefined): string[] =>
  toLines(content).filter((line) => !CONFLICT_MARKER.test(line));

/** What is known of git's part in a call. */
export interface Findings {
  repository: Repository;
  values: [Values, Values];
  indexes: [Index, Index];
  keys: string[];
  /** Those that `git commit` made. */
  commits: string[];
  /** Whether the call may have run a subcommand of this kind. */
  may: Record<"write" | "stage" | "clean" | "stash", boolean>;
}

export interface SortedFiles {
  written: Set<string>;
  mixed: string[];
  /** All that git wrote, staged or committed. */
  paths: string[];
  taken: Taken[];
  /** git has replaced a file of which there is no step. */
  hasUnrecorded: boolean;
}

/** A file's path in the repository and its blob, which is empty if it was deleted. */
type Version = [path: string, blob: string];

async function listVersions(
  repository: Repository,
  args: readonly string[],
  input: readonly string[] = [],
): Promise<Version[]> {
  const fields = splitAtNul(await repository.git([...args, "-z"], input.map((line) => `${line}\n`).join("")));
  return fields.flatMap((field, at): Version[] =>
    at % 2 === 0 ? [[fields[at + 1] ?? "", field.split(" ").at(-2)?.replace(/^0+$/, "") ?? ""]] : [],
  );
}

const listCommitted = async (repository: Repository, commits: readonly string[]): Promise<Version[]> =>
  commits.length > 0
    ? listVersions(repository, ["diff-tree", "-r", "-c", "--raw", "--root", "--no-commit-id", "--stdin"], commits)
    : [];

/** An entry's parents are the commit that it was made on, the index, and the untracked files. */
async function listStashed(repository: Repository, entries: readonly string[]): Promise<Version[]> {
  const lines =
    entries.length > 0
      ? await repository.lines(["rev-list", "--no-walk", "--parents", "--stdin"], entries.map(firstWord))
      : [];
  const pairs = lines
    .map((line) => line.split(" "))
    .flatMap(([id, base, , untracked]) => [`${id} ${base}`, untracked ?? []].flat());
  return listCommitted(repository, pairs);
}

function groupByPath(versions: readonly Version[]): Map<string, string[]> {
  return new Map(
    [...Map.groupBy(versions, ([path]) => path)].map(([path, own]) => [path, own.map(([, blob]) => blob)]),
  );
}

/** A file's first and last state in a call, and the versions that git took of it in between. */
interface Doubtful extends Pick<Step, "before" | "after"> {
  path: string;
  taken: string[];
}

/** The files that gained lines, all of which some branch already had, as in `git merge --squash x && git commit`. */
async function findFromBranches(
  store: Store,
  repository: Repository,
  tips: readonly string[],
  files: readonly Doubtful[],
): Promise<string[]> {
  if (files.length === 0 || tips.length === 0) return [];
  const found = await repository.lines(
    ["cat-file", "--batch-check"],
    files.flatMap(({ path }) => tips.map((tip) => `${tip}:${path}`)),
  );
  const blobs = found.map((line) => /^(\w+) blob \d{1,6}$/.exec(line)?.[1] ?? "");
  const [stored, inGit] = await Promise.all([
    store.readBlobs(
      files
        .flatMap(({ before, after }) => [before, after])
        .flatMap((state) => (state && !state.isUnstored ? state.blob : [])),
    ),
    repository.readBlobs([...blobs, ...files.flatMap(({ taken }) => taken)]),
  ]);
  return files.flatMap(({ path, before, after, taken }, at) => {
    const versions = new Set(blobs.slice(at * tips.length, (at + 1) * tips.length));
    const [old, lines] = [toLines(stored.get(before?.blob ?? "")), toOwnLines(stored.get(after?.blob ?? ""))];
    const holders = [old, ...Array.from(versions, (blob) => toLines(inGit.get(blob)))];
    const hasGained = after !== null && (versions.has(after.blob) || !isWithin(lines, [old]));
    const all = [...lines, ...taken.flatMap((blob) => toOwnLines(inGit.get(blob)))];
    return hasGained && isWithin(all, holders) ? path : [];
  });
}

/** `steps` are those in this repository. */
export async function sortFiles(
  store: Store,
  { repository, values, indexes, keys, commits, may }: Findings,
  steps: readonly Step[],
  { startedAt, isBrief }: { startedAt: number; isBrief: boolean },
): Promise<SortedFiles> {
  const { root } = repository;
  const [[before, after], [oldIndex, index]] = [values, indexes];
  const blobsAt = (from: Index, path: string): string[] => listBlobs(from.get(path)?.value);
  const blobAt = (from: Index, path: string): string => blobsAt(from, path).join();
  const stepsByPath = Map.groupBy(steps, ({ path }) => relative(root, path).replaceAll(sep, "/"));
  const changed = new Set(listIndexPaths(keys));

  const staged =
    !may.stage || changed.size === 0
      ? []
      : splitAtNul(await repository.git(["diff", "--cached", "--name-only", "--no-renames", "-z"]));
  const popped = subtractLines(before[STASH], after[STASH]);
  const [committed, stashed, applied] = await Promise.all([
    listCommitted(repository, commits),
    listStashed(repository, subtractLines(after[STASH], before[STASH])),
    listStashed(repository, popped.length > 0 || !may.stash ? popped : splitLines(before[STASH]).slice(-1)).then(
      groupByPath,
    ),
  ]);
  const added = staged.flatMap((path): Version[] =>
    changed.has(path) && blobsAt(index, path).length < 2 ? [[path, blobAt(index, path)]] : [],
  );
  const isNew = ([path, blob]: Version): boolean =>
    blob !== blobAt(oldIndex, path) && !applied.get(path)?.includes(blob);
  const taken = groupByPath([...added, ...committed, ...stashed].filter(isNew));
  const touched = new Set([...changed, ...[...committed, ...stashed].map(([path]) => path)]);
  for (const path of applied.keys()) if (stepsByPath.has(path)) touched.add(path);

  /** A file's bytes differ from its blob where git converts them. */
  function isAsIndexed(path: string, blob?: string): boolean {
    const [entry, stats] = [index.get(path), statFile(join(root, path))];
    if (!entry || !stats) return false;
    return (
      blob === blobAt(index, path) || (stats.size === entry.size && Math.abs(stats.mtimeMs - entry.mtimeMs) < 0.01)
    );
  }

  /** Whether the file has only what git wrote, and git took from it only what it had before the call. */
  async function isGits(
    path: string,
    { before: first, after: last }: Pick<Step, "before" | "after">,
  ): Promise<boolean> {
    const unseen = (taken.get(path) ?? []).filter((blob) => blob !== (first?.blob ?? ""));
    const versions = [...blobsAt(index, path), ...(applied.get(path) ?? [])];
    // An autostash merges what was not committed.
    const wasDirty = changed.has(path) && first?.blob !== blobAt(oldIndex, path);
    const isMerged = blobsAt(index, path).length > 1 || applied.has(path) || wasDirty;
    const isExact = last
      ? isAsIndexed(path, last.blob)
      : index.has(path)
        ? versions.includes("")
        : touched.has(path) || may.clean;
    if (isExact && (isBrief || unseen.length === 0)) return true;
    if (!isExact && !(last && isMerged)) return false;
    const stored = await store.readBlobs(
      [first, last].flatMap((state) => (state && !state.isUnstored ? state.blob : [])),
    );
    const inGit = await repository.readBlobs([...unseen, ...versions]);
    const old = toLines(stored.get(first?.blob ?? ""));
    const lines = toOwnLines(stored.get(last?.blob ?? ""));
    return (
      unseen.every((blob) => isWithin(toLines(inGit.get(blob)), [old])) &&
      (isExact || isWithin(lines, [old, ...versions.map((blob) => toLines(inGit.get(blob)))]))
    );
  }

  const [written, mixed] = [new Set<string>(), new Set<string>()];
  const isStopped = nameOperation(after) !== undefined && nameOperation(before) === undefined;
  const doubtful: Doubtful[] = [];
  for (const [path, own] of may.write ? stepsByPath : []) {
    const file = {
      path,
      before: own[0]?.before ?? null,
      after: own.at(-1)?.after ?? null,
      taken: taken.get(path) ?? [],
    };
    const isTakenAsItIs = file.taken.includes(blobAt(index, path));
    if (!isTakenAsItIs && (await isGits(path, file))) written.add(path);
    else if (own.some(({ during }) => during !== undefined)) {
      if (!path.includes("\n")) doubtful.push(file);
      if (touched.has(path) && (!isTakenAsItIs || isStopped)) mixed.add(path);
    }
  }
  const tips = [...new Set(listTips(before))].filter(Boolean);
  const inGit = doubtful.filter(({ path }) => touched.has(path));
  const isTooMany = doubtful.length > MAX_DOUBTFUL || doubtful.length * tips.length > MAX_LOOKUPS;
  if (isTooMany) for (const { path } of inGit) mixed.add(path);
  const fromBranches = isTooMany ? [] : await findFromBranches(store, repository, tips, doubtful);
  const deleted = fromBranches.length > 0 ? inGit.filter(({ after }) => !after) : [];
  for (const path of [
    ...fromBranches,
    ...deleted.filter((file) => !file.taken.some(Boolean)).map((file) => file.path),
  ]) {
    written.add(path);
    mixed.delete(path);
  }

  /** Of a file that the call itself changed, the store has what the user wrote. */
  function describeTaken(path: string, blob: string): Taken[] {
    const own = stepsByPath.get(path);
    if (!blob || written.has(path) || own?.every(({ during }) => during === undefined)) return [];
    const stats = blob === blobAt(index, path) && isAsIndexed(path) ? statFile(join(root, path)) : undefined;
    return [{ path, blob, base: blobsAt(oldIndex, path)[0], stamp: stats && stampOf(stats) }];
  }
  const isUnrecorded = (path: string): boolean =>
    path.includes("\uFFFD") ||
    (!stepsByPath.has(path) &&
      !taken.has(path) &&
      blobsAt(oldIndex, path).length < 2 &&
      (statFile(join(root, path))?.mtimeMs ?? 0) > startedAt &&
      isAsIndexed(path));
  const whole = (paths: Iterable<string>): string[] => Array.from(paths, (path) => join(root, path));
  return {
    written: new Set(whole(written)),
    mixed: whole(mixed),
    paths: whole(new Set([...touched, ...written])),
    taken: [...taken].flatMap(([path, blobs]) => [...new Set(blobs)].flatMap((blob) => describeTaken(path, blob))),
    hasUnrecorded: may.write && [...changed].some(isUnrecorded),
  };
}
