// What the user docs show keeps working, unless the changelog gives an upgrade step. What users stored always opens.
import { readChangesets } from "@changesets/read";
import { listPaths, readAt, readNow } from "../base.ts";
import { PUBLISHED } from "../packages.ts";
import { hasCommit, tryGit } from "../programs.ts";
import type { Release } from "./last-releases.ts";
import { findSchemaBreaks, type Schema } from "./schemas.ts";

interface Break {
  what: string;
  /** The export, command, tool or channel that breaks. Without one, no upgrade step allows the break. */
  name?: string;
}

const USER_DOCS = ["README.md", "docs/*.md", "packages/*/README.md", ":!docs/architecture.md", ":!docs/benchmarks.md"];
/** contracts' README shows these as `…_CHANNEL` and `is…`. */
const SHOWN_BY_PATTERN = /_CHANNEL$|^is[A-Z]/;

function findLostNames(before: string, after = ""): Break[] {
  const listAll = (surface: string): Break[] =>
    surface.split(/^# /m).flatMap((section) => {
      const [title = "", ...lines] = section.trim().split(/\r?\n/);
      return lines.map((line) => ({
        what: `it has lost "${line}" from its ${title}`,
        // Pi stores an entry's path in the user's settings.
        name: title === "entries" ? undefined : line.split(" ")[title === "exports" ? 1 : 0],
      }));
    });
  const kept = listAll(after).map(({ what }) => what);
  return listAll(before).filter(({ what }) => !kept.includes(what));
}

function findToolBreaks(before: string, after = "{}"): Break[] {
  const now = JSON.parse(after) as Record<string, Schema>;
  // surface.txt tells of a tool that is gone.
  return Object.entries(JSON.parse(before) as Record<string, Schema>).flatMap(([name, schema]) =>
    findSchemaBreaks(schema, now[name] ?? schema, name).map((what) => ({ what, name })),
  );
}

function findConfigBreaks(before: string, after?: string): Break[] {
  if (!after) return [{ what: "its config schema is gone" }];
  const found = findSchemaBreaks(JSON.parse(before) as Schema, JSON.parse(after) as Schema, "config");
  return found.map((what) => ({ what }));
}

async function findLibraryBreaks(before: string, after = ""): Promise<Break[]> {
  // The compiler takes a while to load, and most changes leave the reports alone.
  const found = (await import("./declarations.ts")).findDeclarationBreaks(before, after);
  // Each starts with the export's name, unless it is about the whole report.
  return found.map((what) => ({ what, name: /^(?!its )(?:entry_\w+\.)?(\w+)/.exec(what)?.[1] }));
}

const FINDERS = {
  "surface.txt": findLostNames,
  "tools.json": findToolBreaks,
  "schema.json": findConfigBreaks,
  "library.api.md": findLibraryBreaks,
};

function isDocumented(name: string, { folder, commit }: Release): boolean {
  if (folder === "packages/contracts" && SHOWN_BY_PATTERN.test(name)) return true;
  return tryGit("grep", "--quiet", "--word-regexp", "--fixed-strings", "-e", name, commit, "--", ...USER_DOCS) === "";
}

/** The names in code font in the notes since a release that give an upgrade step. */
async function listUpgradedNames({ folder, commit }: Release, packageName: string): Promise<string[]> {
  const changelog = `${folder}/CHANGELOG.md`;
  const released = readAt(commit, changelog) ?? "";
  const entries = (readNow(changelog) ?? "").split(/^(?:- |#+ )/m).filter((entry) => !released.includes(entry.trim()));
  const pending = (await readChangesets("."))
    .filter(({ releases }) => releases.some(({ name, type }) => name === packageName && type !== "none"))
    .map(({ summary }) => summary);
  return [...entries, ...pending]
    .filter((note) => /\bto upgrade\b/i.test(note))
    .flatMap((note) => note.match(/`[^`]+`/g) ?? [])
    .flatMap((code) => code.match(/[\w/]([\w:-]*\w)?/g) ?? []);
}

async function findPackageBreaks(release: Release): Promise<string[]> {
  const published = PUBLISHED.find(({ folder }) => folder === release.folder);
  if (!published) return ["it is no longer published"];
  const found: Break[] = [];
  for (const [file, find] of Object.entries(FINDERS)) {
    const path = `${release.folder}/${file}`;
    const [before, after] = [readAt(release.commit, path), readNow(path)];
    if (before && before !== after) found.push(...(await find(before, after)));
  }
  const upgraded = await listUpgradedNames(release, published.name);
  return found
    .filter(({ name }) => !name || (!upgraded.includes(name) && isDocumented(name, release)))
    .map(({ what }) => what);
}

/** Tests hold today's code to these files, so they may only be added to. */
function findEditedFixtures(commit: string): string[] {
  return listPaths("diff", "--name-only", "--no-renames", "--diff-filter=DMT", commit, "--", "e2e/fixtures");
}

/** Compares the working tree with the releases. The fixtures of `bases`, which are commits, must be kept too. */
export async function findBreaks(releases: Release[], ...bases: string[]): Promise<string[]> {
  const commits = [...new Set([...releases.map(({ commit }) => commit), ...bases])].filter(hasCommit);
  const problems = [...new Set(commits.flatMap(findEditedFixtures))].map((file) => `${file} was edited or removed.`);
  for (const release of releases) {
    const found = await findPackageBreaks(release);
    problems.push(...found.map((what) => `${release.folder} breaks ${release.version}: ${what}.`));
  }
  if (problems.length === 0) return [];
  return [
    ...problems,
    "What users stored must always open. What the user docs show must keep working, unless users gain from the break.",
    'If they do, name what breaks in `code font` in that package\'s changeset, and add a step that starts "To upgrade".',
  ];
}
