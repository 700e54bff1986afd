// The changes that a plan takes out of the files, and that git has taken in since and will keep.
import { join } from "node:path";
import type { FileState, RecordList, Step } from "../steps.ts";
import type { Store } from "../store/store.ts";
import { findCommit, HEAD, listIndexPaths, type RepositoryChange, toLines } from "./change.ts";
import { listKeys } from "./compare.ts";
import { type Differences, listDifferences } from "./differences.ts";
import { Repository } from "./repository.ts";

/** Paths, by how far their change has got. */
export type Kept = Record<"pushed" | "committed" | "staged", string[]>;

/** No line has a line break, so this one can stand for the file itself. */
const FILE = "\n";

/** Empty if there is no such commit, as on a branch that has none yet, and undefined if git can't say. */
export async function readCommit(root: string, name: string = HEAD): Promise<string | undefined> {
  const asked = Repository.at(root)?.lines(["rev-list", "-1", "--ignore-missing", name, "--"]);
  return (await asked?.catch(() => undefined))?.join();
}

/** The steps that reverse some of these differences. They are compared by line, since the user's edits may be mixed in. */
async function findReversing(
  store: Store,
  repository: Repository,
  steps: readonly Step[],
  differences: Differences,
): Promise<Step[]> {
  const byPath = new Map(Array.from(differences, ([path, blobs]) => [join(repository.root, path), blobs]));
  const blobsOf = ({ path }: Step): [string, string] => byPath.get(path) ?? ["", ""];
  const { exact = [], unclear = [] } = Object.groupBy(
    steps.filter(({ path }) => byPath.has(path)),
    (step) => (blobsOf(step).join() === [step.after?.blob, step.before?.blob].join() ? "exact" : "unclear"),
  );
  if (unclear.length === 0) return exact;
  const states = unclear.flatMap(({ before, after }) => [before, after]);
  const [stored, inGit] = await Promise.all([
    store.readBlobs(states.flatMap((state) => (state && !state.isUnstored ? state.blob : []))),
    repository.readBlobs(unclear.flatMap(blobsOf)),
  ]);
  const readLines = (blobs: Map<string, Buffer>, blob: string | undefined): Set<string> =>
    new Set(blob ? [FILE, ...toLines(blobs.get(blob)).filter((line) => line.trim())] : []);
  const linesOf = (state: FileState): Set<string> => readLines(stored, state?.blob);
  const reversing = unclear.filter((step) => {
    const [oldBlob, blob] = blobsOf(step);
    const [now, planned] = [linesOf(step.before), linesOf(step.after)];
    const [old, kept] = [readLines(inGit, oldBlob), readLines(inGit, blob)];
    const changed = [...now, ...planned].filter((line) => now.has(line) !== planned.has(line));
    if (changed.length === 0) return blob === (step.before?.blob ?? "");
    return changed.some((line) => kept.has(line) === now.has(line) && old.has(line) === planned.has(line));
  });
  return [...exact, ...reversing];
}

/** `changes` are what the plan does to git. */
export async function findKept(
  store: Store,
  lists: readonly RecordList[],
  steps: readonly Step[],
  changes: readonly RepositoryChange[],
): Promise<Kept | undefined> {
  const recorded = lists.filter(({ commit }) => commit !== undefined);
  const base = recorded.toSorted((a, b) => b.since - a.since).at(-1)?.commit;
  const repository = Repository.at(store.root);
  const current = base === undefined || steps.length === 0 ? undefined : await readCommit(store.root);
  if (!repository || base === undefined || current === undefined) return undefined;
  const change = changes.find(({ root }) => root === store.root);
  const head = change?.after.values[HEAD] ? findCommit(change.after.values) : current;
  const find = async (among: readonly Step[], from: string, to?: string): Promise<Step[]> =>
    among.length > 0 ? findReversing(store, repository, among, await listDifferences(repository, from, to)) : [];

  // `git gc` may have removed the commit since.
  const hasMoved = base !== head && (!base || (await readCommit(store.root, base)));
  const inCommits = hasMoved ? await find(steps, base, head) : [];
  const commits = inCommits.length > 0 ? await repository.listCommits([head], [base]) : [];
  const local = new Set(commits.length > 0 ? await repository.lines(["rev-list", head, "--not", "--remotes"]) : []);
  const pushed = new Set(await find(inCommits, base, commits.find((id) => !local.has(id)) ?? base));
  const restaged = new Set(listIndexPaths(change ? listKeys(change) : []).map((path) => join(store.root, path)));
  const staged = await find(
    steps.filter(({ path }) => !restaged.has(path)),
    head,
  );
  const pathsOf = (some: Iterable<Step>): string[] => Array.from(some, ({ path }) => path).sort();
  return {
    pushed: pathsOf(pushed),
    committed: pathsOf(inCommits.filter((step) => !pushed.has(step))),
    staged: pathsOf(staged),
  };
}
