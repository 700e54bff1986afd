import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { defineConfig } from "vitest/config";
import { prepareNodeSnapshot } from "./scripts/node-snapshot.ts";

/** By package, where not 2. A test often waits for another process, but each worker has to import Pi. */
const WORKERS: Record<string, number> = {
  ...{ acp: 3, changes: 3, e2e: 3, "pocket-toolcall": 3, sandbox: 3 },
  ...{ "call-wording": 1, contracts: 1, kit: 1, "session-model": 1, testkit: 1 },
};
/** Most of the Pis that tests start end before optimized code or a full garbage collection would pay off. */
const SHORT_LIFE = [
  "--invocation-count-for-maglev=20000",
  "--invocation-count-for-turbofan=200000",
  "--initial-old-space-size=256",
];
const snapshot = prepareNodeSnapshot(SHORT_LIFE);
// A Node with a snapshot of its own would lose its compiled code to the flags.
const nodeFlags = snapshot.length > 0 ? [...SHORT_LIFE, ...snapshot] : [];
// This reaches all other processes. It can't hold those flags.
const nodeEnv = {
  NODE_OPTIONS: prepareNodeSnapshot()
    .map((option) => JSON.stringify(option))
    .join(" "),
  NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache"),
};

export default defineConfig({
  test: {
    // Generous, since a test that starts Pi shares two cores with the linter. No test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 40 } },
    maxWorkers: WORKERS[basename(process.cwd())] ?? 2,
    // Little of a worker's code runs often. And the larger its heap, the more it costs to start git or bash from it.
    execArgv: [
      "--invocation-count-for-maglev=2000",
      "--invocation-count-for-turbofan=200000",
      "--max-semi-space-size=8",
    ],
    // A process runs several files, so that it imports Pi once. The setup file resets our own modules between them.
    isolate: false,
    env: {
      ...nodeEnv,
      // The testkit passes these on, and not whatever the user's shell has.
      TESTKIT_NODE_ENV: JSON.stringify(nodeEnv),
      TESTKIT_NODE_FLAGS: JSON.stringify(nodeFlags),
    },
    unstubEnvs: true,
    unstubGlobals: true,
    setupFiles: [`${import.meta.dirname}/scripts/vitest-setup.ts`],
  },
});
