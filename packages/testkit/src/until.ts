import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 45_000;

/** Polls until `probe` gives something truthy. `explain` words the failure. */
export async function until<Value>(
  probe: () => Value | undefined | false,
  explain: () => string = () => `Gave up waiting for ${probe.toString()}`,
): Promise<Value> {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(10)) {
    const value = probe();
    if (value) return value;
  }
  throw new Error(explain());
}
