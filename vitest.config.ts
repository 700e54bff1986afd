import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { defineConfig } from "vitest/config";
import { prepareNodeSnapshot } from "./scripts/node-snapshot.ts";

const LARGE_PACKAGES = ["acp", "changes", "e2e", "pocket-toolcall", "sandbox"];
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
const nodeOptions = prepareNodeSnapshot()
  .map((option) => JSON.stringify(option))
  .join(" ");

export default defineConfig({
  test: {
    // Generous, since a test that starts Pi shares two cores with the linter. No test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    // A test often waits for another process. But each worker imports Pi, which only the large packages make up for.
    maxWorkers: LARGE_PACKAGES.includes(basename(process.cwd())) ? 3 : 2,
    // The larger a worker's heap, the more it costs to start git or bash from it.
    execArgv: ["--max-semi-space-size=4", "--heap-growing-percent=20"],
    // A process runs several files, so that it imports Pi once. The setup file resets our own modules between them.
    isolate: false,
    env: {
      NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache"),
      NODE_OPTIONS: nodeOptions,
      // The testkit passes these on, and not whatever the user's shell has.
      TESTKIT_NODE_OPTIONS: nodeOptions,
      TESTKIT_NODE_FLAGS: JSON.stringify(nodeFlags),
    },
    unstubEnvs: true,
    unstubGlobals: true,
    setupFiles: [`${import.meta.dirname}/scripts/vitest-setup.ts`],
  },
});
