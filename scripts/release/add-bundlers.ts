// Run before `changeset version`: a release of a bundled package is also a patch of all that bundle it.
import { readChangesets } from "@changesets/read";
import { writeChangeset } from "@changesets/write";
import { bundlersOf } from "./bundles.ts";

for (const { releases, summary } of await readChangesets(".")) {
  const named = releases.filter(({ type }) => type !== "none").map(({ name }) => name);
  const bundlers = new Set(named.flatMap(bundlersOf).filter((name) => !named.includes(name)));
  if (bundlers.size === 0) continue;
  const patches = [...bundlers].map((name) => ({ name, type: "patch" as const }));
  await writeChangeset({ summary: `In bundled code: ${summary}`, releases: patches }, ".");
}
