import * as fc from "fast-check";
import { expect, it } from "vitest";
import { isTooOld, OLDEST_PI } from "../src/extension/pi-version.ts";

it("compares versions by number, whatever follows them", async () => {
  const part = fc.nat(12);
  await fc.assert(
    fc.property(fc.tuple(fc.nat(2), part, part), fc.constantFrom("", "-beta.2", "+build"), (parts, suffix) => {
      const version = parts.join(".");
      expect(isTooOld(version + suffix)).toBe(version.localeCompare(OLDEST_PI, "en", { numeric: true }) < 0);
    }),
    { numRuns: 1000 },
  );
});
