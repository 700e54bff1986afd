import semver from "semver";
import { listPaths } from "../base.ts";
import { git, hasCommit } from "../programs.ts";

export interface Release {
  /** Such as `packages/contracts`. */
  folder: string;
  /** Its version, or the commit of `BASELINE`. */
  version: string;
  /** Its tag, or its commit. */
  commit: string;
}

/** The commit whose docs users rely on, for a package that has no release tag yet. */
const BASELINE = "7699735";

/** The newest release of each package, also of one that is gone. `tagFilter` goes to `git tag`. */
export function findLastReleases(tagFilter: string[] = []): Release[] {
  if (git("rev-parse", "--is-shallow-repository").trim() === "true") {
    throw new Error("This clone is shallow, so it may lack the last release. Run git fetch --unshallow --tags.");
  }
  const releases = new Map<string, Release>();
  for (const tag of git("tag", "--list", "@pi-consort/*", ...tagFilter).split("\n")) {
    const [, name, version = ""] = /^@pi-consort\/(.+)@(\d+\.\d+\.\d+)$/.exec(tag) ?? [];
    const folder = `packages/${name ?? ""}`;
    if (name && semver.gt(version, releases.get(folder)?.version ?? "0.0.0")) {
      releases.set(folder, { folder, version, commit: tag });
    }
  }
  for (const path of hasCommit(BASELINE) ? listPaths("ls-tree", "-r", "--name-only", BASELINE, "packages") : []) {
    const [, folder] = /^(packages\/[^/]+)\/surface\.txt$/.exec(path) ?? [];
    if (folder && !releases.has(folder)) releases.set(folder, { folder, version: BASELINE, commit: BASELINE });
  }
  return [...releases.values()];
}
