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

export async function makePlan(store: Store, wanted: readonly Step[]): Promise<Plan> {
  const byPath = joinByPath(wanted);
  const planned = new Map<string, Step>();
  const [reasons, merged] = [new Map<string, string>(), new Set<string>()];
  const currents = new Map<string, FileState | undefined>();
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

  // A file that was edited after it got its name takes those edits along to its other name.
  for (const { path, before, after, from } of [...planned.values()]) {
    const [leaving, ...more] = byPath.get(from ?? "") ?? [];
    const current = currents.get(from ?? "");
    if (
      before ||
      !leaving ||
      leaving.after ||
      more.length > 0 ||
      !current ||
      reasons.get(leaving.path) !== CHANGED_SINCE
    )
      continue;
    const moved = await mergeStep(store, current, { before: leaving.before, after });
    if (!moved) planned.delete(path);
    else {
      planned.set(path, { path, before, after: moved, from }).set(leaving.path, { ...leaving, before: current });
      reasons.delete(leaving.path);
      merged.add(path);
    }
  }
  return {
    steps: pairRenames([...planned.values()]),
    conflicts: [...reasons].map(([path, reason]) => ({ path, reason })),
    merged,
  };
}
