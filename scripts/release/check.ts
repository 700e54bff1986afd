// Usage: pnpm release:check [BASE]. Fails if a package has changed since BASE (default: main) and has no new changeset.
import { execFileSync } from "node:child_process";
import { readChangesets } from "@changesets/read";
import { type Package, SHIPPED } from "./bundles.ts";

const git = (...args: string[]): string[] => execFileSync("git", args, { encoding: "utf8" }).split(/[\0\n]/);

const [base = ""] = git("merge-base", process.argv[2] ?? "main", "HEAD");
const changed = [
  ...git("diff", "-z", "--name-only", "--no-renames", base),
  ...git("ls-files", "-z", "--others", "--exclude-standard"),
];

function needsRelease({ folder, private: isPrivate }: Package): boolean {
  const has = (path: string): boolean => changed.some((file) => file.startsWith(`${folder}/${path}`));
  // `changeset version` writes the manifest and the changelog together.
  const hasNewManifest = has("package.json") && !has("CHANGELOG.md");
  const hasNewBuild = has("tsup.config.ts") || (!isPrivate && changed.includes("scripts/bundle.ts"));
  return has("src/") || hasNewManifest || hasNewBuild;
}

const added = (await readChangesets(".")).filter(({ id }) => changed.includes(`.changeset/${id}.md`));
const named = added.flatMap(({ releases }) => releases.map(({ name }) => name));
const missing = SHIPPED.filter((one) => needsRelease(one) && !named.includes(one.name)).map(({ name }) => name);
if (missing.length > 0) {
  console.error(`Changed, but in no new changeset: ${missing.join(", ")}. Run scripts/pnpm changeset.`);
  process.exitCode = 1;
}
