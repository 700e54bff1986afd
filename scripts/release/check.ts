// Usage: pnpm release:check [BASE]. Checks the changes since BASE, or main.
import { changesSince } from "./base.ts";
import { findBreaks } from "./breaks.ts";
import { findUnreleased } from "./unreleased.ts";

const changes = changesSince(process.argv[2] ?? "main");
const unreleased = await findUnreleased(changes);
const problems = findBreaks(changes).map((found) => `${found} What was released must keep working.`);
if (unreleased.length > 0) {
  problems.push(`Changed, but in no new changeset: ${unreleased.join(", ")}. Run scripts/pnpm changeset.`);
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
