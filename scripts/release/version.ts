// Usage: pnpm release:version. Turns the changesets into versions and changelogs.
import { readChangesets } from "@changesets/read";
import { writeChangeset } from "@changesets/write";
import { bundlersOf } from "./packages.ts";
import { runScript, succeeds } from "./programs.ts";

await runScript(async () => {
  const changesets = await readChangesets(".");
  // A release of a bundled package is also a patch of all that bundle it.
  for (const { releases, summary } of changesets) {
    const named = releases.filter(({ type }) => type !== "none").map(({ name }) => name);
    const bundlers = new Set(named.flatMap(bundlersOf).filter((name) => !named.includes(name)));
    if (bundlers.size === 0) continue;
    const patches = [...bundlers].map((name) => ({ name, type: "patch" as const }));
    await writeChangeset({ summary: `In bundled code: ${summary}`, releases: patches }, ".");
  }
  if (changesets.length === 0) console.log("There are no changesets.");
  else if (!succeeds("changeset", ["version"])) return ["The changesets could not be applied."];
  return [];
});
