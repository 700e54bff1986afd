import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { defineConfig } from "vitest/config";
import { prepareNodeSnapshot } from "./scripts/node-snapshot.ts";

/** A test often waits for another process, so a third worker helps a large package that has both cores. */
function countWorkers(name: string): number {
  // Each worker imports Pi, which takes longer than these packages' tests.
  if (["call-wording", "contracts", "kit", "session-model", "testkit"].includes(name)) return 1;
  const isLarge = ["acp", "changes", "e2e", "pocket-toolcall", "sandbox"].includes(name);
  return isLarge && !process.env.TESTKIT_SHARES_CORES ? 3 : 2;
}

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
    maxWorkers: countWorkers(basename(process.cwd())),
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
