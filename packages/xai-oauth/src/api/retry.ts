import { setTimeout as sleep } from "node:timers/promises";
import { Fault } from "./faults.ts";

const RETRIES = 2;
const FIRST_WAIT_MS = 1000;

export interface RetryOptions {
  /** A paid request is repeated only when it was throttled: after any other fault, xAI may have run it. */
  paid: boolean;
  signal?: AbortSignal | undefined;
  onThrottle?: ((seconds: number) => void) | undefined;
}

/** Runs `attempt` again after a passing fault, twice at most. It waits as xAI says, or else longer each time. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  { paid, signal, onThrottle }: RetryOptions,
): Promise<T> {
  for (let retries = 0; ; retries++) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Fault) || !error.passing || retries >= RETRIES) throw error;
      const throttled = error.kind === "throttled";
      // A request that timed out has kept the user waiting long enough.
      if (error.kind === "slow" || (paid && !throttled)) throw error;
      const wait = error.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retries;
      if (throttled) onThrottle?.(Math.ceil(wait / 1000));
      await sleep(wait, undefined, { signal });
    }
  }
}
