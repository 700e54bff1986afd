import diffSequences from "@jest/diff-sequences";

/** Under a second. Only many thousands of moved or repeated lines come near it. */
const MOST_COMPARISONS = 50_000_000;

export interface CommonLines {
  /** For each old line, the index of the new line that it stays as, or -1. */
  keptAs: Int32Array;
  /** The search gave up, and took the rest as replaced. */
  rough: boolean;
}

class OutOfBudget extends Error {}

/** The longest run of lines, in order, that two texts share. */
export function findCommonLines(before: readonly string[], after: readonly string[]): CommonLines {
  const keptAs = new Int32Array(before.length).fill(-1);
  const ids = new Map(before.map((line, index) => [line, index]));
  const inAfter = new Set(after);
  // The search slows with each difference. A line that only one side has can't be common, so it need not see those.
  const oldIndexes = [...before.keys()].filter((index) => inAfter.has(before[index] ?? ""));
  const newIndexes = [...after.keys()].filter((index) => ids.has(after[index] ?? ""));
  const oldIds = Int32Array.from(oldIndexes, (index) => ids.get(before[index] ?? "") ?? -1);
  const newIds = Int32Array.from(newIndexes, (index) => ids.get(after[index] ?? "") ?? -1);

  let budget = MOST_COMPARISONS;
  const isCommon = (oldAt: number, newAt: number): boolean => {
    if (--budget < 0) throw new OutOfBudget();
    return oldIds[oldAt] === newIds[newAt];
  };
  try {
    diffSequences(oldIds.length, newIds.length, isCommon, (length, oldAt, newAt) => {
      for (let step = 0; step < length; step++) keptAs[oldIndexes[oldAt + step] ?? 0] = newIndexes[newAt + step] ?? -1;
    });
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
  }
  return { keptAs, rough: budget < 0 };
}
