// Which of a call's files git wrote, and which versions it took from the project. A file that matches git's may be either.
import { join, relative, sep } from "node:path";
import { readState, stampOf, statFile } from "../snapshot/file.ts";
import type { FileState, Step } from "../steps.ts";
import { splitAtNul } from "../store/git.ts";
import { hashBlob } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import {
  findCommit,
  firstWord,
  listIndexPaths,
  splitLines,
  STASH,
  subtractLines,
  type Taken,
  type Values,
} from "./change.ts";
import { listRemoteTips, listTips } from "./compare.ts";
import { type Index, listBlobs, nameOperation, type Repository } from "./repository.ts";
import { isMergeOf, toText } from "./texts.ts";

const MERGED = "AUTO_MERGE";
/** Beyond these, a file that git may have written and then committed goes back only if it is chosen, and git with it. */
const [MAX_LOOKUPS, MAX_DOUBTFUL] = [50_000, 200];

/** What is known of git's part in a call. */
export interface Findings {
  repository: Repository;
  values: [Values, Values];
  indexes: [Index, Index];
  keys: string[];
  /** Those that `git commit` made. */
  commits: string[];
  /** Whether the call may have run a subcommand of this kind. */
  may: Record<"write" | "stage" | "apply" | "move" | "clean" | "stash", boolean>;
}

export interface SortedFiles {
  written: Set<string>;
  mixed: string[];
  /** All that git wrote, staged or committed. */
  paths: string[];
  taken: Taken[];
  /** The paths in the repository that someone else staged, and that the call left alone. */
  stagedByOthers: string[];
  /** A file of which git has taken a version that is in no record. */
  lone: string | undefined;
  /** git has replaced a file of which there is no step. */
  hasUnrecorded: boolean;
}

/** A file's path in the repository with its blob and the one before, each empty if there is no file. */
type Version = [path: string, blob: string, base?: string];

async function listVersions(
  repository: Repository,
  args: readonly string[],
  input: readonly string[] = [],
): Promise<Version[]> {
  const fields = splitAtNul(await repository.git([...args, "-z"], input.map((line) => `${line}\n`).join("")));
  return fields.flatMap((field, at): Version[] => {
    const [base = "", blob = ""] = field
      .split(" ")
      .slice(-3)
      .map((id) => id.replace(/^0+$/, ""));
    return at % 2 === 0 ? [[fields[at + 1] ?? "", blob, base]] : [];
  });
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
    .flatMap(([id, base, index, untracked]) => [`${id} ${base}`, `${index} ${base}`, untracked ?? []].flat());
  return listCommitted(repository, pairs);
}

function groupByPath(versions: readonly Version[]): Map<string, string[]> {
  return new Map(
    [...Map.groupBy(versions, ([path]) => path)].map(([path, own]) => [path, own.map(([, blob]) => blob)]),
  );
}

/** The blob that each of these trees has at each path, or an empty text. */
async function lookUp(
  repository: Repository,
  trees: readonly string[],
  paths: readonly string[],
): Promise<Map<string, string[]>> {
  const known = paths.filter((path) => !path.includes("\n"));
  const names = known.flatMap((path) => trees.map((tree) => `${tree}:${path}`));
  const found = names.length > 0 ? await repository.lines(["cat-file", "--batch-check"], names) : [];
  const blobs = found.map((line) => /^(\w+) blob \d+$/.exec(line)?.[1] ?? "");
  return new Map(known.map((path, at) => [path, blobs.slice(at * trees.length, (at + 1) * trees.length)]));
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
    (isBrief && !may.stage) || changed.size === 0
      ? []
      : splitAtNul(
          await repository.git(["diff", "--cached", "--name-only", "--no-renames", "--ita-visible-in-index", "-z"]),
        );
  const popped = subtractLines(before[STASH], after[STASH]);
  const [from, to] = [findCommit(before), findCommit(after)];
  const [committed, stashed, unstashed, moved] = await Promise.all([
    listCommitted(repository, commits),
    listStashed(repository, subtractLines(after[STASH], before[STASH])),
    listStashed(repository, popped.length > 0 || !may.stash ? popped : splitLines(before[STASH]).slice(-1)),
    listCommitted(repository, from && to && from !== to ? [`${to} ${from}`] : []),
  ]);
  const applied = groupByPath(unstashed);
  const bases = groupByPath([...unstashed, ...moved].map(([path, , base = ""]) => [path, base]));
  const isInOperation = (nameOperation(before) ?? nameOperation(after)) !== undefined;
  const resolved = staged.filter((path) => changed.has(path) && blobsAt(index, path).length < 2);
  // git keeps the tree that its last merge gave. That of a stash may hold what was saved during the call.
  const hasTree = (isInOperation || may.apply) && !may.stash && statFile(join(repository.folder, MERGED));
  const merged = await lookUp(repository, hasTree ? [MERGED] : [], resolved);
  const movable = new Set(may.move ? ["", ...Array.from(changed, (path) => blobAt(oldIndex, path))] : []);
  const added = resolved
    .map((path): Version => [path, blobAt(index, path)])
    .filter(([path, blob]) => !merged.get(path)?.includes(blob) && (may.stage || !movable.has(blob)));
  const isApplied = ([path, blob]: Version): boolean => applied.get(path)?.includes(blob) === true;
  const isNew = (version: Version): boolean => version[1] !== blobAt(oldIndex, version[0]) && !isApplied(version);
  const taken = groupByPath([...added, ...committed, ...stashed].filter(isNew));
  const touched = new Set([...changed, ...[...committed, ...stashed].map(([path]) => path)]);
  for (const path of applied.keys()) if (stepsByPath.has(path)) touched.add(path);
  /** No subcommand of the call stages such a version, and git had it nowhere. */
  const unexplained = new Set(may.stage ? [] : added.flatMap((version) => (isApplied(version) ? [] : version[0])));

  /** A file's bytes differ from its blob where git converts them. */
  function isAsIndexed(path: string, blob?: string): boolean {
    const [entry, stats] = [index.get(path), statFile(join(root, path))];
    if (!entry || !stats) return false;
    return (
      blob === blobAt(index, path) || (stats.size === entry.size && Math.abs(stats.mtimeMs - entry.mtimeMs) < 0.01)
    );
  }

  async function readTexts(
    states: readonly FileState[],
    blobs: readonly string[],
  ): Promise<Map<string, string | undefined>> {
    const found = await Promise.all([
      store.readBlobs(states.flatMap((state) => (state && !state.isUnstored ? state.blob : []))),
      repository.readBlobs(blobs),
    ]);
    return new Map([
      ["", ""],
      ...found.flatMap((one) => Array.from(one, ([id, content]) => [id, toText(content)] as const)),
    ]);
  }

  /** The merges that git may have written to a file: a conflict, a stash, or an autostash of what was not committed. */
  function listMerges(path: string, first: string): string[][] {
    const stages = splitLines(index.get(path)?.value).map((line) => line.split(" "));
    const stage = (number: string): string => stages.find((fields) => fields[3] === number)?.[2] ?? "";
    if (stages.length > 1) return [[stage("2"), stage("1"), stage("3")]];
    const now = taken.get(path)?.includes(stage("0")) ? [] : [stage("0")];
    const pairs = [
      ...(applied.get(path) ?? []).flatMap((theirs) => [first, ...now].map((ours) => [ours, theirs])),
      ...(first === blobAt(oldIndex, path) ? [] : now.map((ours) => [ours, first])),
    ];
    return [...new Set(bases.get(path))].flatMap((base) =>
      pairs.map(([ours = "", theirs = ""]) => [ours, base, theirs]),
    );
  }

  /** Whether the file has only what git wrote, and git took from it only what it had before the call. */
  async function isGits(path: string, first: FileState, last: FileState): Promise<boolean> {
    const unseen = (taken.get(path) ?? []).filter((blob) => blob !== (first?.blob ?? ""));
    const isTakenAsItIs = taken.get(path)?.includes(blobAt(index, path)) === true;
    const versions = [...(isTakenAsItIs ? [] : blobsAt(index, path)), ...(applied.get(path) ?? [])];
    const isExact =
      !isTakenAsItIs &&
      (last
        ? versions.includes(last.blob) || isAsIndexed(path)
        : index.has(path)
          ? versions.includes("")
          : touched.has(path) || may.clean);
    if (isExact && (isBrief || unseen.length === 0)) return true;
    const merges = isExact || !last || !touched.has(path) ? [] : listMerges(path, first?.blob ?? "");
    if (!isExact && merges.length === 0) return false;
    const texts = await readTexts([first, last], [...unseen, ...versions, ...merges.flat()]);
    const [old, text] = [texts.get(first?.blob ?? ""), texts.get(last?.blob ?? "")];
    const allowed = [old, isExact ? undefined : text].filter((one) => one !== undefined);
    if (!unseen.every((blob) => allowed.some((one) => one === texts.get(blob)))) return false;
    if (isExact || text === undefined) return isExact;
    if (versions.some((blob) => blob && texts.get(blob) === text)) return true;
    for (const [ours, base, theirs] of merges.map((blobs) => blobs.map((blob) => texts.get(blob))))
      if (
        ours !== undefined &&
        base !== undefined &&
        theirs !== undefined &&
        (await isMergeOf(store, text, [ours, base, theirs]))
      )
        return true;
    return false;
  }

  const [written, mixed] = [new Set<string>(), new Set<string>()];
  const doubtful: string[] = [];
  for (const [path, own] of may.write ? stepsByPath : [])
    if (await isGits(path, own[0]?.before ?? null, own.at(-1)?.after ?? null)) written.add(path);
    else if (touched.has(path) && own.some(({ during }) => during !== undefined)) doubtful.push(path);

  const byGit = new Set([...committed, ...stashed, ...unstashed, ...moved].map(([path]) => path));
  const stagedByOthers = [...unexplained].filter(
    (path) => !may.apply && !isInOperation && !byGit.has(path) && !written.has(path),
  );
  for (const path of stagedByOthers) for (const paths of [touched, changed, taken]) paths.delete(path);

  // A version that a branch has came from there, as in `git merge --squash x && git commit`.
  const tips = [...new Set([...listTips(before), ...listRemoteTips(after)])].filter(Boolean);
  const inGit = doubtful.filter((path) => touched.has(path));
  const isTooMany = inGit.length > MAX_DOUBTFUL || inGit.length * tips.length > MAX_LOOKUPS;
  const inBranches = await lookUp(repository, tips, isTooMany ? [] : inGit);
  const isStopped = isInOperation && nameOperation(before) === undefined;
  const committedOn = groupByPath(committed.map(([path, , base = ""]) => [path, base]));
  /** A pull or a switch wrote these, whatever was committed afterwards. */
  const checkedOut = new Set(
    moved.flatMap(([path, , base = ""]) => (committedOn.get(path)?.includes(base) ? [] : path)),
  );
  for (const path of inGit) {
    const [blobs = [], last] = [taken.get(path), stepsByPath.get(path)?.at(-1)?.after];
    const isTakenAsItIs =
      blobs.includes(blobAt(index, path)) && (last ? isAsIndexed(path, last.blob) : !index.has(path));
    if (isTakenAsItIs && blobs.every((blob) => (blob || may.apply) && inBranches.get(path)?.includes(blob)))
      written.add(path);
    // Only a save that the call did no more than stage or commit can stay while git goes back.
    else if (
      !blobs.includes(blobAt(index, path)) ||
      isStopped ||
      isTooMany ||
      may.apply ||
      applied.has(path) ||
      checkedOut.has(path) ||
      unexplained.has(path)
    )
      mixed.add(path);
  }

  /** Of a file that the call itself changed, the store has what the user wrote. */
  function describeTaken(path: string, blob: string): Taken[] {
    const own = stepsByPath.get(path);
    if (!blob || written.has(path) || own?.every(({ during }) => during === undefined)) return [];
    const stats = blob === blobAt(index, path) && isAsIndexed(path) ? statFile(join(root, path)) : undefined;
    return [{ path, blob, base: blobsAt(oldIndex, path)[0], stamp: stats && stampOf(stats) }];
  }
  async function isLone({ path, blob, stamp }: Taken): Promise<boolean> {
    if (isBrief || stamp) return false;
    let present: string | undefined;
    readState(join(root, path), (content) => ((present = toText(content)), hashBlob(content)));
    const states = (stepsByPath.get(path) ?? []).flatMap(({ before, after }) => [before, after]);
    const texts = await readTexts(states, [blob]);
    const text = texts.get(blob);
    return text !== undefined && text !== present && !states.some((state) => state && texts.get(state.blob) === text);
  }
  const versions = [...taken].flatMap(([path, blobs]) =>
    [...new Set(blobs)].flatMap((blob) => describeTaken(path, blob)),
  );
  let lone: string | undefined;
  for (const version of versions) if (lone === undefined && (await isLone(version))) lone = version.path;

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
    taken: versions,
    stagedByOthers,
    lone,
    hasUnrecorded: may.write && [...changed].some(isUnrecorded),
  };
}
