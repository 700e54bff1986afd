// What making some steps would do to the files as they are now. It changes none of them.
import { setImmediate } from "node:timers/promises";
import { readState } from "../snapshot/file.ts";
import { type FileState, isSame, joinByPath, pairRenames, type Step } from "../steps.ts";
import type { Store } from "../store/store.ts";
import { mergeStep, mergeSteps } from "./merge.ts";

export interface Conflict {
  path: string;
  reason: string;
}

export interface Plan {
  steps: Step[];
  /** These files stay exactly as they are. */
  conflicts: Conflict[];
  /** The paths at which someone else's later edits are kept. */
  merged: Set<string>;
}

export const CHANGED_SINCE = "was changed since, in a way that conflicts";

interface Draft {
  byPath: Map<string, Step[]>;
  /** Undefined for a file that can't be read. */
  currents: Map<string, FileState | undefined>;
  planned: Map<string, Step>;
  /** Why a file is left as it is. */
  reasons: Map<string, string>;
  merged: Set<string>;
}

/** A file that was edited after it got its name takes those edits along to its other name. */
async function carryEditsAlong(store: Store, { byPath, currents, planned, reasons, merged }: Draft): Promise<void> {
  for (const { path, before, after, from } of [...planned.values()]) {
    if (before || from === undefined || reasons.get(from) !== CHANGED_SINCE) continue;
    // The step that was to delete the file under its present name.
    const [leaving, ...laterSteps] = byPath.get(from) ?? [];
    const current = currents.get(from);
    if (!leaving || leaving.after || laterSteps.length > 0 || !current) continue;
    const moved = await mergeStep(store, current, { before: leaving.before, after });
    if (!moved) planned.delete(path);
    else {
      planned.set(path, { path, before, after: moved, from }).set(leaving.path, { ...leaving, before: current });
      reasons.delete(leaving.path);
      merged.add(path);
    }
  }
}

/** Where content can't go back to its old name, it stays under its new one. Otherwise it would be in neither place. */
function keepWhatCannotMove(wanted: readonly Step[], { planned, reasons }: Draft, skipped: readonly string[]): void {
  const stepsByPath = Map.groupBy(wanted, ({ path }) => path);
  const holders = Map.groupBy(wanted, ({ before }) => before?.blob);
  const seenBlobs = new Set<string>();
  const fromElsewhere = wanted.flatMap(({ path, after, isFromElsewhere }) => (isFromElsewhere && !after ? path : []));
  const blocked = new Set([...reasons.keys(), ...skipped, ...fromElsewhere]);
  for (const path of blocked) {
    for (const { from, after } of stepsByPath.get(path) ?? []) {
      if (from) blocked.add(from);
      if (!after?.size || seenBlobs.has(after.blob)) continue;
      seenBlobs.add(after.blob);
      for (const holder of holders.get(after.blob) ?? []) blocked.add(holder.path);
    }
    if (planned.delete(path)) reasons.set(path, "holds content that can't go back to where it came from");
  }
}

/** With `only`, the steps of other paths are not made. */
export async function makePlan(store: Store, wanted: readonly Step[], only?: readonly string[]): Promise<Plan> {
  const draft: Draft = {
    byPath: joinByPath(wanted),
    currents: new Map(),
    planned: new Map(),
    reasons: new Map(),
    merged: new Set(),
  };
  const { byPath, currents, planned, reasons, merged } = draft;
  const skipped = only ? [...byPath.keys()].filter((path) => !only.includes(path)) : [];
  for (const path of skipped) byPath.delete(path);
  for (const [path, steps] of byPath) {
    if (currents.size % 100 === 99) await setImmediate();
    // The present content is saved, so that whatever we do to it can be reversed.
    const before = readState(path, (content) => store.saveBlob(content));
    currents.set(path, before);
    const after = before === undefined ? undefined : await mergeSteps(store, before, steps);
    if (before === undefined) reasons.set(path, "is too large, or can't be read");
    else if (after === undefined) reasons.set(path, CHANGED_SINCE);
    else if (before && !after && steps.some((step) => step.isFromElsewhere))
      reasons.set(path, "was moved here from a place that is not recorded");
    else if (!isSame(before, after)) planned.set(path, { path, before, after, from: steps[0]?.from });
    if (after && !isSame(after, steps.at(-1)?.after ?? null)) merged.add(path);
  }

  await carryEditsAlong(store, draft);
  keepWhatCannotMove(wanted, draft, skipped);
  return {
    steps: pairRenames([...planned.values()]),
    conflicts: [...reasons].map(([path, reason]) => ({ path, reason })),
    merged,
  };
}
