// The files that a recursive search would open.
import { spawnSync } from "node:child_process";
import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { followLinks } from "@pi-consort/kit/follow-links";
import picomatch from "picomatch";
import type { FilePath } from "../rules/path-pattern.ts";
import type { Search } from "./file-operands.ts";

/** Listing this many takes well under a second. */
const MOST_FILES = 200_000;

function listFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch {
    // Then the search can't list it either.
    return [];
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** What git ignores in a folder, by its way from there. Empty outside a repository. */
function findIgnored(folder: string): Set<string> {
  // A repository's config could name a program to run as the file monitor.
  const args = ["-c", "core.fsmonitor=false", "ls-files", "-oiz", "--exclude-standard", "--directory"];
  const { status, stdout } = spawnSync("git", args, { cwd: folder, encoding: "utf8", timeout: 2000 });
  return new Set(status === 0 ? stdout.split("\0").map((way) => way.replace(/\/$/, "")) : []);
}

/** A glob without a slash is about a name, at any depth. */
function matchAnyGlob(globs: readonly string[]): (way: string) => boolean {
  const patterns = globs.filter(Boolean).map((glob) => glob.replace(/\/$/, ""));
  return picomatch(
    patterns.map((glob) => (glob.includes("/") ? glob : `**/${glob}`)),
    { dot: true, windows: false },
  );
}

/** Undefined if there are too many to list. */
export function listSearchedFiles(root: FilePath, search: Search): FilePath[] | undefined {
  const ignored = search.skipsIgnored ? findIgnored(root.real) : undefined;
  const [isIncluded, isExcluded] = [matchAnyGlob(search.include), matchAnyGlob(search.exclude)];
  const files: FilePath[] = [];
  const folders = new Map([[root.real, { given: root.given, way: "" }]]);
  let seen = 0;
  for (const [folder, { given, way: wayToFolder }] of folders) {
    for (const entry of listFolder(folder)) {
      if (++seen > MOST_FILES) return undefined;
      const way = wayToFolder + entry.name;
      const isLink = entry.isSymbolicLink();
      const isHidden = search.skipsHidden && entry.name.startsWith(".");
      if (isHidden || (isLink && !search.followsLinks) || ignored?.has(way) || isExcluded(way)) continue;
      const path = join(folder, entry.name);
      const file = { given: join(given, entry.name), real: isLink ? followLinks(path) : path };
      if (!(isLink ? isFolder(file.real) : entry.isDirectory())) {
        if (search.include.length === 0 || isIncluded(way)) files.push(file);
      } else if (!folders.has(file.real)) folders.set(file.real, { given: file.given, way: `${way}/` });
    }
  }
  return files;
}
