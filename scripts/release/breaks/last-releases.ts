import { existsSync, readdirSync } from "node:fs";
import semver from "semver";
import { readAt, readNow } from "../base.ts";
import { git } from "../programs.ts";

export interface Release {
  /** Such as `packages/contracts`. */
  folder: string;
  version: string;
  /** Its tag, or its commit. */
  commit: string;
  /** One of the files that describe its surface. */
  read(file: string): string | undefined;
}

/** This one has no tags, and its commit has no API reports. So a folder keeps what its tarballs offer. */
const FIRST = { version: "0.1.0", commit: "388b452", surfaces: "e2e/released/0.1.0" };

/** The newest release of each package, also of one that is gone. `tagFilter` goes to `git tag`. */
export function findLastReleases(tagFilter: string[] = []): Release[] {
  if (git("rev-parse", "--is-shallow-repository").trim() === "true") {
    throw new Error("This clone is shallow, so it may lack the last release. Run git fetch --unshallow --tags.");
  }
  const releases = new Map<string, Release>();
  for (const entry of existsSync(FIRST.surfaces) ? readdirSync(FIRST.surfaces, { withFileTypes: true }) : []) {
    if (!entry.isDirectory()) continue;
    const read = (file: string): string | undefined => readNow(`${FIRST.surfaces}/${entry.name}/${file}`);
    releases.set(entry.name, { folder: `packages/${entry.name}`, version: FIRST.version, commit: FIRST.commit, read });
  }
  for (const tag of git("tag", "--list", "@pi-consort/*", ...tagFilter).split("\n")) {
    const [, name, version = ""] = /^@pi-consort\/(.+)@(\d+\.\d+\.\d+)$/.exec(tag) ?? [];
    if (!name || semver.lte(version, releases.get(name)?.version ?? "0.0.0")) continue;
    const folder = `packages/${name}`;
    releases.set(name, { folder, version, commit: tag, read: (file) => readAt(tag, `${folder}/${file}`) });
  }
  return [...releases.values()];
}
