export interface Figure {
  name: string;
  /** What was measured, and what it is held against, in the same run. */
  value: number;
  baseline: number;
  baselineName: string;
  /** Default: `ms`. */
  unit?: string;
  /** The highest ratio that meets the target. */
  target?: number;
}

export type Benchmark = () => Promise<Figure[]>;

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** The median time of each task in ms. They take turns, so that the machine's noise falls on all alike. */
export async function race<Name extends string>(
  tasks: Record<Name, () => unknown>,
  rounds = 31,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(tasks).map(([name, task]) => ({ name, task, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { task, times } of entries) {
      const start = performance.now();
      await task();
      times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
