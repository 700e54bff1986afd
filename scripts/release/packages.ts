// The workspace's packages, and which is bundled into which. Changesets can't tell, since they are devDependencies.
import { existsSync, readdirSync, readFileSync } from "node:fs";

export interface Package {
  name: string;
  version: string;
  /** Such as `packages/contracts`. */
  folder: string;
  private?: boolean;
  devDependencies?: Record<string, string>;
}

/** Those whose code reaches users. Read from the working directory, which is the repository's root. */
export const SHIPPED: Package[] = readdirSync("packages")
  .filter((name) => name !== "testkit" && existsSync(`packages/${name}/package.json`))
  .map((name) => `packages/${name}`)
  .map((folder) => ({ ...(JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as Package), folder }));

export const PUBLISHED: Package[] = SHIPPED.filter((one) => !one.private);

function bundles(outer: Package, name: string): boolean {
  const inner = SHIPPED.filter((other) => other.name in (outer.devDependencies ?? {}));
  return inner.some((other) => other.name === name || bundles(other, name));
}

/** The published packages that hold a copy of this one, directly or through another. */
export function bundlersOf(name: string): string[] {
  return PUBLISHED.filter((outer) => bundles(outer, name)).map((outer) => outer.name);
}
