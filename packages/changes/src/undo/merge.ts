// Makes a step's change to a file that someone may have changed since.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Content, type FileState, isLink, isSame, type Step } from "../steps.ts";
import type { Store } from "../store/store.ts";

async function mergeTexts(store: Store, versions: readonly Content[]): Promise<Buffer | undefined> {
  const blobs = await store.readBlobs(versions.map(({ blob }) => blob));
  const contents = versions.flatMap(({ blob }) => blobs.get(blob) ?? []);
  if (contents.length < versions.length || contents.some((content) => content.includes(0))) return undefined;
  const folder = mkdtempSync(join(store.folder, "merge-"));
  try {
    const paths = contents.map(
      (content, index) => (writeFileSync(join(folder, String(index)), content), String(index)),
    );
    return await store.git(["merge-file", "--stdout", "--quiet", ...paths], { cwd: folder });
  } catch (error) {
    // The exit code is the number of conflicts.
    const code = error instanceof Error ? (error.cause as { code?: unknown } | undefined)?.code : undefined;
    if (typeof code === "number" && code < 128) return undefined;
    throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Undefined if the two changes conflict. */
export async function mergeStep(
  store: Store,
  current: FileState,
  { before, after }: Pick<Step, "before" | "after">,
): Promise<FileState | undefined> {
  if (isSame(current, before) || isSame(current, after)) return after;
  if (!current || !before || !after || [current, before, after].some((state) => isLink(state) || state.isUnstored))
    return undefined;
  const mode = current.mode === before.mode ? after.mode : current.mode;
  if (current.blob === before.blob) return { ...after, mode };
  if (before.blob === after.blob || current.blob === after.blob) return { ...current, mode };
  const merged = await mergeTexts(store, [current, before, after]);
  return merged && { blob: store.saveBlob(merged), size: merged.length, mode };
}

/**
 * All of one file's steps, or undefined if any of them conflicts.
 * A file that is gone comes back as far as it can, since it has someone's edits from between the steps.
 */
export async function mergeSteps(
  store: Store,
  current: FileState,
  steps: readonly Step[],
): Promise<FileState | undefined> {
  const goal = steps.at(-1)?.after ?? null;
  if (isSame(current, goal) && !isSame(steps[0]?.before ?? null, goal)) return current;
  let state = current;
  for (const step of steps) {
    const next = await mergeStep(store, state, step);
    if (next === undefined) return !current && !goal && state ? state : undefined;
    state = next;
  }
  return state;
}
