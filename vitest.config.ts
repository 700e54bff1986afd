import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Generous, since a test that starts Pi shares two cores with the linter. No test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    maxWorkers: 2,
    unstubEnvs: true,
    setupFiles: [`${import.meta.dirname}/scripts/vitest-setup.ts`],
  },
});
