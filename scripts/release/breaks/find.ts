// Updating a snapshot or a fixture must not hide a break.
import { listPaths, readNow } from "../base.ts";
import { PUBLISHED } from "../packages.ts";
import { hasCommit } from "../programs.ts";
import type { Release } from "./last-releases.ts";
import { findSchemaBreaks, type Schema } from "./schemas.ts";

function findLostNames(before: string, after = ""): string[] {
  const namesIn = (surface: string): string[] =>
    surface.split(/^# /m).flatMap((section) => {
      const [title = "", ...names] = section.trim().split(/\r?\n/);
      return names.map((name) => `"${name}" from its ${title}`);
    });
  const kept = namesIn(after);
  return namesIn(before).flatMap((name) => (kept.includes(name) ? [] : `it has lost ${name}`));
}

function findToolBreaks(before: string, after = "{}"): string[] {
  const now = JSON.parse(after) as Record<string, Schema>;
  // surface.txt tells of a tool that is gone.
  return Object.entries(JSON.parse(before) as Record<string, Schema>).flatMap(([name, schema]) =>
    findSchemaBreaks(schema, now[name] ?? schema, name),
  );
}

function findConfigBreaks(before: string, after?: string): string[] {
  if (!after) return ["its config schema is gone"];
  return findSchemaBreaks(JSON.parse(before) as Schema, JSON.parse(after) as Schema, "config");
}

async function findLibraryBreaks(before: string, after = ""): Promise<string[]> {
  // The compiler takes a while to load, and most changes leave the reports alone.
  return (await import("./declarations.ts")).findDeclarationBreaks(before, after);
}

const JUDGES = {
  "surface.txt": findLostNames,
  "tools.json": findToolBreaks,
  "schema.json": findConfigBreaks,
  "library.api.md": findLibraryBreaks,
};

async function findPackageBreaks(release: Release): Promise<string[]> {
  if (!PUBLISHED.some(({ folder }) => folder === release.folder)) return ["it is no longer published"];
  const found: string[] = [];
  for (const [file, judge] of Object.entries(JUDGES)) {
    const [before, after] = [release.read(file), readNow(`${release.folder}/${file}`)];
    if (before && before !== after) found.push(...(await judge(before, after)));
  }
  return found;
}

/** Tests hold today's code to these files, so they may only be added to. */
function findEditedFixtures(commit: string): string[] {
  const folders = ["e2e/fixtures", "e2e/released/0.1.0"];
  return listPaths("diff", "--name-only", "--no-renames", "--diff-filter=DMT", commit, "--", ...folders);
}

/** Compares the working tree with the releases. The fixtures of `bases`, which are commits, must be kept too. */
export async function findBreaks(releases: Release[], ...bases: string[]): Promise<string[]> {
  const commits = [...new Set([...releases.map(({ commit }) => commit), ...bases])].filter(hasCommit);
  const problems = [...new Set(commits.flatMap(findEditedFixtures))].map((file) => `${file} was edited or removed.`);
  for (const release of releases) {
    const found = await findPackageBreaks(release);
    problems.push(...found.map((what) => `${release.folder} breaks ${release.version}: ${what}.`));
  }
  return problems.length > 0 ? [...problems, "What was released must keep working."] : [];
}
