import { readChangesets } from "@changesets/read";
import { parseAllDocuments } from "yaml";
import type { Changes } from "./base.ts";
import { type Package, SHIPPED } from "./packages.ts";

interface Lockfile {
  importers?: Record<string, { devDependencies?: Record<string, { version: string }> }>;
  snapshots?: Record<string, { dependencies?: Record<string, string> }>;
}

const OWN_INPUTS = ["src/", "schema.json", "tsup.config.ts"];
const SHARED_INPUTS = ["scripts/build.ts", "scripts/bundle", ".pnpmfile.mjs"];

/** The versions of other authors' libraries that a package bundles, with theirs in turn. */
function librariesOf({ importers, snapshots }: Lockfile, folder: string): string {
  const direct = Object.entries(importers?.[folder]?.devDependencies ?? {});
  const ids = new Set(direct.map(([name, { version }]) => `${name}@${version}`));
  for (const id of ids) for (const pair of Object.entries(snapshots?.[id]?.dependencies ?? {})) ids.add(pair.join("@"));
  return [...ids].sort().join();
}

/** The packages whose build has changed, and that no new changeset releases. */
export async function findUnreleased(changes: Changes): Promise<string[]> {
  const { files } = changes;
  // pnpm's own dependencies come first, in a document of their own.
  const lockfiles = changes
    .textsOf("pnpm-lock.yaml")
    .map((text) => (parseAllDocuments(text).at(-1)?.toJS() ?? {}) as Lockfile);
  const differ = (pair: string[]): boolean => pair[0] !== pair[1];
  const hasChanged = ({ folder, private: isPrivate }: Package): boolean =>
    files.some((file) => OWN_INPUTS.some((input) => file.startsWith(`${folder}/${input}`))) ||
    (!isPrivate && files.some((file) => SHARED_INPUTS.some((input) => file.startsWith(input)))) ||
    differ(changes.textsOf(`${folder}/package.json`).map((text) => text.replace(/"version": ".*"/, ""))) ||
    differ(lockfiles.map((lockfile) => librariesOf(lockfile, folder)));

  const added = (await readChangesets(".")).filter(({ id }) => files.includes(`.changeset/${id}.md`));
  const released = added.flatMap(({ releases }) => releases.flatMap(({ name, type }) => (type === "none" ? [] : name)));
  return SHIPPED.filter((one) => hasChanged(one) && !released.includes(one.name)).map(({ name }) => name);
}
