// Steps as the files and diffs that a person reads.
import { relative, sep } from "node:path";
import type { ChangedFile, FileChange } from "@pi-consort/contracts";
import { MAX_COMPARED_BYTES } from "@pi-consort/kit/calls/file-state";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { groupFiles } from "@pi-consort/session-model/changes/changed-files";
import type { ChangedFiles } from "@pi-consort/session-model/items";
import { compareTexts } from "@pi-consort/session-model/changes/compare";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import {
  type Content,
  type FileState,
  isFolder,
  isLink,
  isSame,
  joinByPath,
  pairRenames,
  reverse,
  type Step,
} from "../steps.ts";
import type { Store } from "../store/store.ts";
import { mergeSteps } from "../undo/merge.ts";

/** One file from first to last. For a renamed one, `before` is what it was under its old name. */
export interface NetChange extends Step {
  /** Someone else's edits between its steps could not be taken out. */
  isMixed?: boolean;
}

export function createPathShower(root: string, cwd: string): (path: string) => string {
  const from = followLinks(cwd);
  return (path) => (isInside(root, path) ? relative(from, path).replaceAll(sep, "/") : path);
}

/** What the steps did by themselves, without what anyone else changed between them. */
async function joinSteps(store: Store, steps: readonly Step[]): Promise<NetChange[]> {
  const net: NetChange[] = [];
  for (const own of joinByPath(steps).values()) {
    const [first, after] = [own[0] as Step, own.at(-1)?.after ?? null];
    const before = own.length === 1 ? first.before : await mergeSteps(store, after, reverse(own));
    const change = before === undefined ? { ...first, after, isMixed: true } : { ...first, before, after };
    if (!isSame(change.before, after)) net.push(change);
  }
  const paired: NetChange[] = pairRenames(net);
  const oldStates = new Map(paired.map(({ path, before }) => [path, before]));
  const oldPaths = new Set(paired.map(({ from }) => from));
  return paired
    .filter(({ path }) => !oldPaths.has(path))
    .map((change) => (change.from ? { ...change, before: oldStates.get(change.from) ?? null } : change))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The paths that hold, or have held, what git ignores: the ignored files, their new names and their copies. */
function findIgnored(steps: readonly Step[]): Set<string | undefined> {
  const ignored = steps.filter(({ isIgnored }) => isIgnored);
  const paths = new Set<string | undefined>(ignored.map(({ path }) => path));
  // Only what an ignored file held first counts, so that a template stays in view when it is copied to one.
  const blobs = new Set(
    Array.from(Map.groupBy(ignored, ({ path }) => path).values(), ([first]) => first?.before?.blob),
  );
  for (const { path, from, after } of steps) {
    if (paths.has(from) || (after?.size && blobs.has(after.blob))) paths.add(path);
    if (paths.has(path)) blobs.add(after?.blob);
  }
  return paths;
}

/** Pi's own changes, and then those made during each command. A file may be in several. Those by git are left out. */
export async function findNetChanges(store: Store, steps: readonly Step[]): Promise<NetChange[]> {
  const ignored = findIgnored(steps);
  const groups = Map.groupBy(
    steps.filter(({ isByGit }) => !isByGit),
    ({ during }) => during,
  );
  const changes: NetChange[][] = [];
  for (const during of new Set([undefined, ...groups.keys()]))
    changes.push(await joinSteps(store, groups.get(during) ?? []));
  return changes
    .flat()
    .map((change) => ({ ...change, isIgnored: ignored.has(change.path) || ignored.has(change.from) }));
}

const permissionsOf = ({ mode }: Content): string => (mode & 0o7777).toString(8);
const isLarge = (state: FileState): boolean => (state?.size ?? 0) > MAX_COMPARED_BYTES;

/** Why its content is not compared, if it is not. */
function explainUncounted({ before, after, isIgnored }: Step): string | undefined {
  if (before?.blob === after?.blob) return undefined;
  if (isFolder(before) || isFolder(after)) return "a folder that is not recorded";
  if (before?.isUnstored || after?.isUnstored) return "too large to record";
  if (isIgnored) return "content that git ignores";
  return isLarge(before) || isLarge(after) ? "too large to compare" : undefined;
}

const needsLines = (step: Step): boolean => step.before?.blob !== step.after?.blob && !explainUncounted(step);

function describeOne(net: NetChange, blobs: Map<string, Buffer>, show: (path: string) => string): FileChange {
  const { path, from, before, after, during } = net;
  const uncounted = explainUncounted(net);
  const contents = [before, after].map(
    (state) => (state && needsLines(net) && blobs.get(state.blob)) || Buffer.alloc(0),
  );
  const isBinary = contents.some((content) => content.includes(0));
  const [oldText = "", newText = ""] = contents.map((content) => (isBinary ? "" : content.toString()));
  const hasLinks = isLink(before) || isLink(after);
  const notes = [
    isBinary && "binary",
    uncounted,
    hasLinks && "link",
    before &&
      after &&
      !hasLinks &&
      before.mode !== after.mode &&
      `mode ${permissionsOf(before)} → ${permissionsOf(after)}`,
    net.isMixed && "with edits by someone else",
  ].filter(Boolean);
  return {
    path: show(path),
    status: from ? "renamed" : !before ? "added" : after ? "modified" : "deleted",
    ...(from && { from: show(from) }),
    ...(notes.length > 0 && { note: notes.join(", ") }),
    ...(uncounted && { uncounted: true }),
    ...(during !== undefined && { during }),
    ...compareTexts(oldText, newText),
  };
}

export async function* describeChanges(
  store: Store,
  changes: readonly NetChange[],
  cwd: string,
): AsyncGenerator<FileChange> {
  const show = createPathShower(store.root, cwd);
  const needs = (net: NetChange): Content[] =>
    needsLines(net) ? [net.before, net.after].filter((state) => state !== null) : [];
  for await (const [net, blobs] of store.withBlobs(changes, needs)) yield describeOne(net, blobs, show);
}

export function withoutDiff({ path, status, from, added, removed, note, uncounted, during }: FileChange): ChangedFile {
  return { path, status, from, added, removed, note, uncounted, during };
}

/** The changes as an entry holds them. Only the first files of each group are compared. */
export async function listFiles(
  store: Store,
  changes: readonly NetChange[],
  cwd: string,
  maxFiles: number,
): Promise<ChangedFiles> {
  const { groups, ...own } = groupFiles(changes, maxFiles);
  const describe = async (files: NetChange[]): Promise<ChangedFile[]> =>
    Array.fromAsync(describeChanges(store, files, cwd), withoutDiff);
  return {
    ...own,
    files: await describe(own.files),
    groups:
      groups && (await Array.fromAsync(groups, async (group) => ({ ...group, files: await describe(group.files) }))),
  };
}
