// Which workspace package is bundled into which. Changesets can't tell, since they are devDependencies.
import { readdirSync, readFileSync } from "node:fs";

export interface Package {
  name: string;
  folder: string;
  private?: boolean;
  devDependencies?: Record<string, string>;
}

/** Those whose code reaches users. Read from the working directory, which is the repository's root. */
export const SHIPPED: Package[] = readdirSync("packages")
  .filter((folder) => folder !== "testkit")
  .map((name) => `packages/${name}`)
  .map((folder) => ({ ...(JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as Package), folder }));

function bundles(outer: Package, name: string): boolean {
  const inner = SHIPPED.filter((other) => other.name in (outer.devDependencies ?? {}));
  return inner.some((other) => other.name === name || bundles(other, name));
}

/** The published packages that hold a copy of this one, directly or through another. */
export function bundlersOf(name: string): string[] {
  return SHIPPED.filter((outer) => !outer.private && bundles(outer, name)).map((outer) => outer.name);
}
