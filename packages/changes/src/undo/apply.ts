// Carries out a plan, one whole file at a time.
import { createHash } from "node:crypto";
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isInside } from "@pi-consort/kit/inside-folder";
import { isBehindLink, readState, statFile } from "../snapshot/file.ts";
import { type Content, isLink, isSame, type Step } from "../steps.ts";
import { hashBlob } from "../store/objects.ts";
import { type Store, TEMPORARY_PREFIX } from "../store/store.ts";
import { CHANGED_SINCE, type Conflict } from "./plan.ts";

/** Errors that are about one file. Any other, such as a full disk, stops the whole. */
const REASONS: Record<string, string> = {
  EACCES: "may not be changed",
  EPERM: "may not be changed",
  ...Object.fromEntries(
    ["EEXIST", "EISDIR", "ENOTDIR", "ENOTEMPTY"].map((code) => [code, "has something else in its place"]),
  ),
};

/** Always the same for a file, so that a later run can clear away what a killed one left. */
const temporaryPath = (path: string): string =>
  join(dirname(path), TEMPORARY_PREFIX + createHash("sha256").update(path).digest("hex").slice(0, 12));

export function removeLeftovers(steps: readonly Step[]): void {
  for (const { path } of steps) if (statFile(temporaryPath(path))) unlinkSync(temporaryPath(path));
}

function isUnchanged({ path, before }: Step): boolean {
  const now = readState(path, hashBlob);
  return now !== undefined && isSame(now, before);
}

function writeWhole(step: Step, state: Content, content: Buffer): boolean {
  const [temporary, old] = [temporaryPath(step.path), statFile(step.path)];
  mkdirSync(dirname(step.path), { recursive: true, mode: state.folderMode });
  try {
    rmSync(temporary, { force: true });
    if (isLink(state)) symlinkSync(content, temporary);
    else {
      writeFileSync(temporary, content, { flag: "wx", mode: 0o600, flush: true });
      // Otherwise root would take the file from its owner.
      if (old && process.getuid?.() === 0) chownSync(temporary, old.uid, old.gid);
      chmodSync(temporary, state.mode & 0o7777);
    }
    if (!isUnchanged(step)) return false;
    if (lstatSync(step.path, { throwIfNoEntry: false })?.isDirectory()) rmdirSync(step.path);
    renameSync(temporary, step.path);
    return true;
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** A folder that was there before the changes stays, even if it is empty. */
function removeEmptyFolders(path: string, root: string, since: number): void {
  try {
    for (let folder = dirname(path); !isInside(folder, root); folder = dirname(folder)) {
      const { birthtimeMs } = lstatSync(folder);
      if (birthtimeMs > 0 && birthtimeMs < since) return;
      rmdirSync(folder);
    }
  } catch {
    // It is not empty.
  }
}

/** Whether a file that the plan deletes stands in the way of this one, or a folder that it empties. */
function findBlocked(steps: readonly Step[]): Set<Step> {
  const foldersOf = (path: string): string[] =>
    dirname(path) === path ? [] : [dirname(path), ...foldersOf(dirname(path))];
  const deleted = new Set(steps.flatMap(({ path, after }) => (after ? [] : path)));
  const emptied = new Set([...deleted].flatMap(foldersOf));
  return new Set(
    steps.filter(
      ({ path, after }) => after && (emptied.has(path) || foldersOf(path).some((folder) => deleted.has(folder))),
    ),
  );
}

/** Writes before it deletes, so that a renamed file is never in neither place. Gives the files that it had to leave. */
export async function applySteps(store: Store, steps: readonly Step[], since: number): Promise<Conflict[]> {
  const blocked = findBlocked(steps);
  const rank = (step: Step): number => (blocked.has(step) ? 2 : step.after ? 0 : 1);
  const conflicts: Conflict[] = [];
  const ordered = steps.toSorted((a, b) => rank(a) - rank(b));
  const newPaths = new Map(steps.map(({ from, path }) => [from, path]));
  const left = new Set<string | undefined>();

  function make(step: Step, content: Buffer | undefined): string | undefined {
    const { path, after } = step;
    if (after && !content) return "is no longer in the store";
    if (isBehindLink(path)) return "has a link in the place of its folder";
    if (after && content) return writeWhole(step, after, content) ? undefined : CHANGED_SINCE;
    if (newPaths.has(path) && left.has(newPaths.get(path))) return "could not get its other name";
    if (!isUnchanged(step)) return CHANGED_SINCE;
    unlinkSync(path);
    removeEmptyFolders(path, store.root, since);
    return undefined;
  }

  for await (const [step, blobs] of store.withBlobs(ordered, ({ after }) => (after ? [after] : []))) {
    let reason: string | undefined;
    try {
      reason = make(step, blobs.get(step.after?.blob ?? ""));
    } catch (error) {
      reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""];
      if (!reason) throw error;
    }
    if (reason) conflicts.push({ path: step.path, reason });
    if (reason) left.add(step.path);
  }
  return conflicts;
}
