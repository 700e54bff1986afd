import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 45_000;

/** Polls until `probe` gives something truthy. `explain` words the failure. */
export async function until<Value>(
  probe: () => Value | undefined | false,
  explain: () => string = () => `Gave up waiting for ${probe.toString()}`,
): Promise<Value> {
  const start = Date.now();
  // On a busy machine, frequent looks only take time from what is being waited for.
  for (let waited = 0; waited < TIMEOUT_MS; waited = Date.now() - start) {
    const value = probe();
    if (value) return value;
    await sleep(Math.min(5 + waited / 10, 50));
  }
  throw new Error(explain());
}
