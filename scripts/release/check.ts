// Usage: pnpm release:check [BASE]. Looks for breaks since the last release, and for changes since BASE, or main,
// that no changeset releases.
import { changesSince } from "./base.ts";
import { findBreaks } from "./breaks/find.ts";
import { findLastReleases } from "./breaks/last-releases.ts";
import { git, runScript } from "./programs.ts";
import { findUnreleased } from "./unreleased.ts";

await runScript(async () => {
  const base = git("merge-base", process.argv[2] ?? "main", "HEAD").trim();
  // A branch is not at fault for lacking what was released after it began.
  const problems = await findBreaks(findLastReleases(["--merged", "HEAD"]), base);
  const unreleased = await findUnreleased(changesSince(base));
  if (unreleased.length > 0) {
    problems.push(`Changed, but in no new changeset: ${unreleased.join(", ")}. Run scripts/pnpm changeset.`);
  }
  return problems;
});
