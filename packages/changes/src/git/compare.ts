// What changed between two states of a repository.
import {
  BRANCHES,
  findCommit,
  firstWord,
  HEAD,
  INDEX,
  isLocalRef,
  isRef,
  listChangedKeys,
  OPERATION,
  REMOTES,
  type RepositoryChange,
  STASH,
  type Values,
} from "./change.ts";
import type { Repository } from "./repository.ts";

/** The commits that keep others alive. */
export const listTips = (values: Values): string[] => [
  findCommit(values),
  ...Object.entries(values).flatMap(([key, value]) => (isRef(key) ? value : [])),
];

export const listRemoteTips = (values: Values): string[] =>
  Object.entries(values).flatMap(([key, value]) => (key.startsWith(REMOTES) ? value : []));

/** Where the branches among these keys are on each remote. */
export function findRemoteTips(values: Values, keys: readonly string[]): string[] {
  const names = new Set(keys.flatMap((key) => (key.startsWith(BRANCHES) ? key.slice(BRANCHES.length) : [])));
  return Object.entries(values).flatMap(([key, value]) =>
    key.startsWith(REMOTES) && names.has(key.replace(/^refs\/remotes\/[^/]+\//, "")) ? value : [],
  );
}

/** The tips that are left behind when these keys change. */
export const listMovedTips = (values: Values, keys: readonly string[]): string[] =>
  keys.flatMap((key) => (key === HEAD ? findCommit(values) : isLocalRef(key) ? (values[key] ?? "") : []));

/** Whether these keys concern what is checked out, and not only other branches, tags or the stash. */
export const concernsCheckout = (keys: readonly string[], values: Values): boolean =>
  keys.some((key) => key === HEAD || key === values[HEAD] || key.startsWith(INDEX) || key.startsWith(OPERATION));

export const movesHead = (before: Values, after: Values): boolean =>
  before[HEAD] !== after[HEAD] || findCommit(before) !== findCommit(after);

/** The change of these keys. One that `needsCheckout` holds only on this commit, and in this operation. */
export async function createChange(
  repository: Repository,
  [before, after]: [Values, Values],
  keys: readonly string[],
  needsCheckout: boolean,
): Promise<RepositoryChange> {
  const operation = Object.keys(after).filter((key) => key.startsWith(OPERATION));
  const branches = [before[HEAD] ?? "", after[HEAD] ?? ""].filter(isRef);
  const all = needsCheckout ? [HEAD, ...branches, ...keys, ...operation] : keys;
  const createSide = async (own: Values, other: Values): Promise<RepositoryChange["before"]> => ({
    values: Object.fromEntries(all.map((key) => [key, own[key] ?? ""])),
    commits: await repository.listCommits(listMovedTips(own, keys), listTips(other)),
  });
  const [one, two] = await Promise.all([createSide(before, after), createSide(after, before)]);
  return { root: repository.root, before: one, after: two, remoteTips: findRemoteTips(after, keys) };
}

export const listKeys = ({ before, after }: RepositoryChange): string[] => listChangedKeys(before.values, after.values);

/** The objects that a value names. */
export function listObjects(key: string, value: string): string[] {
  const lines = value.split("\n").filter(Boolean);
  // A sparse checkout may never have had the files that it skips, and a submodule's commit is in another repository.
  if (key.startsWith(INDEX))
    return lines.flatMap((line) => (/^[SsN]| 160000 /.test(line) ? [] : (line.split(" ")[2] ?? [])));
  return key === STASH || isRef(key) || (key === HEAD && !isRef(value)) ? lines.map(firstWord) : [];
}
