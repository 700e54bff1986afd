// Steps as the files and diffs that a person reads.
import { relative, sep } from "node:path";
import type { ChangedFile, FileChange } from "@pi-consort/contracts";
import { MAX_COMPARED_BYTES } from "@pi-consort/kit/calls/file-state";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { compareTexts } from "@pi-consort/session-model/changes/compare";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { type Content, type FileState, isLink, isSame, joinByPath, pairRenames, reverse, type Step } from "../steps.ts";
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

/** What the steps did by themselves, without what the user changed between them. */
export async function findNetChanges(store: Store, steps: readonly Step[]): Promise<NetChange[]> {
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

const permissionsOf = ({ mode }: Content): string => (mode & 0o7777).toString(8);
const isLarge = (state: FileState): boolean => (state?.size ?? 0) > MAX_COMPARED_BYTES;
const needsLines = ({ before, after }: Step): boolean =>
  before?.blob !== after?.blob && !isLarge(before) && !isLarge(after);

function describeOne(net: NetChange, blobs: Map<string, Buffer>, show: (path: string) => string): FileChange {
  const { path, from, before, after } = net;
  const contents = [before, after].map(
    (state) => (state && needsLines(net) && blobs.get(state.blob)) || Buffer.alloc(0),
  );
  const isBinary = contents.some((content) => content.includes(0));
  const [oldText = "", newText = ""] = contents.map((content) => (isBinary ? "" : content.toString()));
  const hasLinks = isLink(before) || isLink(after);
  const notes = [
    isBinary && "binary",
    before?.blob !== after?.blob && !needsLines(net) && "too large to compare",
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

export function withoutDiff({ path, status, from, added, removed, note }: FileChange): ChangedFile {
  return { path, status, added, removed, ...(from && { from }), ...(note && { note }) };
}
