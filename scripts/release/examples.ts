// Run by scripts/test-last-release, after the build. Runs the tests that the last release had for its documented
// examples, with today's published packages in place of its own. Arguments go to vitest.
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { extractSync } from "tar";
import { readAt, readNow } from "./base.ts";
import { hasUpgradeStep } from "./changelog.ts";
import { findLastRelease, listUpgradeSteps, type Release } from "./last-release.ts";
import { PUBLISHED } from "./packages.ts";
import { planReleases } from "./plan.ts";
import { git, output, runScript, succeeds } from "./programs.ts";

/** What makes a package run. Its README and its tests stay those of the release. */
const REPLACED = ["package.json", "schema.json", "src", "dist"];
/** Today's packages may need today's Pi, and this script reads the report of today's vitest. */
const BORROWED = ["node_modules/@earendil-works", "node_modules/vitest"];
const ACCEPTED_BREAKS = "examples/accepted-breaks.json";

/** A test of the last release that may fail. It quotes an upgrade step, or says why no program breaks. */
interface AcceptedBreak {
  test: string;
  step?: string;
  harmless?: string;
}

/** What vitest's JSON reporter writes. */
interface Report {
  testResults: { name: string; status: string; assertionResults: { fullName: string; status: string }[] }[];
}

/** The release's tests need the libraries that it had. */
function installRelease(commit: string, tree: string): void {
  const file = join(tree, "release.tar");
  git("archive", "--output", file, commit);
  extractSync({ file, cwd: tree });
  output("pnpm", ["install", "--frozen-lockfile", "--prefer-offline", "--ignore-scripts"], tree);
}

function useTodaysPackages(tree: string): void {
  const folders = PUBLISHED.map(({ folder }) => folder).filter((folder) => existsSync(join(tree, folder)));
  const copied = folders.flatMap((folder) => REPLACED.map((name) => join(folder, name)));
  const linked = [...folders.map((folder) => join(folder, "node_modules")), ...BORROWED];
  for (const path of [...copied, ...linked]) {
    const place = join(tree, path);
    rmSync(place, { recursive: true, force: true });
    if (!existsSync(path)) continue;
    if (linked.includes(path)) symlinkSync(resolve(path), place, "junction");
    else cpSync(path, place, { recursive: true });
  }
  // In the workspace a library exports its source. Users import its build.
  for (const file of folders.map((folder) => join(tree, folder, "package.json"))) {
    const manifest = JSON.parse(readFileSync(file, "utf8")) as { publishConfig?: object };
    writeFileSync(file, JSON.stringify({ ...manifest, ...manifest.publishConfig }));
  }
}

/** A test answers sooner than a person could. A testkit from before the delay doesn't switch it off for its Pis. */
function switchOffPromptDelay(tree: string): void {
  const file = join(tree, "packages/testkit/src/sandbox.ts");
  const text = readNow(file);
  if (text === undefined || text.includes("PI_CONSORT_PROMPT_DELAY_MS")) return;
  writeFileSync(file, text.replace('PI_OFFLINE: "1",', '$& PI_CONSORT_PROMPT_DELAY_MS: "0",'));
}

/** Runs the release's tests, and names those that failed. A file that failed by itself has its own name. */
function listFailures(tree: string): string[] {
  const file = join(tree, "report.json");
  succeeds(process.execPath, [
    resolve("node_modules/vitest/vitest.mjs"),
    ...["run", "--config", join(tree, "vitest.config.ts"), "--root", join(tree, "examples")],
    // The demo is started by the release's own scripts, which no package ships.
    "--exclude=test/demo.test.ts",
    ...["--reporter=default", "--reporter=json", `--outputFile=${file}`, ...process.argv.slice(2)],
  ]);
  const { testResults = [] } = JSON.parse(readNow(file) ?? "{}") as Partial<Report>;
  if (testResults.length === 0) throw new Error("No test of the last release has run.");
  return testResults.flatMap(({ name, status, assertionResults }) => {
    const failed = assertionResults.filter((test) => test.status === "failed").map(({ fullName }) => fullName);
    return status === "failed" && failed.length === 0 ? basename(name) : failed;
  });
}

async function listAcceptedTests(release: Release): Promise<string[]> {
  const parse = (text = "[]"): AcceptedBreak[] => JSON.parse(text) as AcceptedBreak[];
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  const { releases } = await planReleases();
  const steps = PUBLISHED.flatMap((one) => listUpgradeSteps(one, release, releases)).map(oneLine);
  const isGiven = (step: string): boolean => hasUpgradeStep(step) && steps.some((one) => one.includes(oneLine(step)));
  // Those that the release had were about the release before it.
  const spent = parse(readAt(release.commit, ACCEPTED_BREAKS));
  return parse(readNow(ACCEPTED_BREAKS))
    .filter((accepted) => !spent.some((one) => isDeepStrictEqual(one, accepted)))
    .filter(({ step, harmless }) => (step ? isGiven(step) : harmless))
    .map(({ test }) => test);
}

async function testExamples(tree: string): Promise<string[]> {
  const release = findLastRelease();
  if (!release) {
    console.log("This history has no release.");
    return [];
  }
  const accepted = await listAcceptedTests(release);
  installRelease(release.commit, tree);
  useTodaysPackages(tree);
  switchOffPromptDelay(tree);
  const failures = listFailures(tree);
  const broken = failures.filter((test) => !accepted.includes(test));
  if (broken.length === 0) {
    console.log(`The examples of ${release.commit} work. Accepted breaks: ${failures.length}.`);
    return [];
  }
  return [
    ...broken.map((test) => `An example of ${release.commit} no longer works: ${JSON.stringify(test)}`),
    `Mend it. If users gain from the break, give an upgrade step in a changeset, and quote that in ${ACCEPTED_BREAKS}.`,
  ];
}

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "pi-consort-release-")));
await runScript(() => testExamples(scratch));
rmSync(scratch, { recursive: true, force: true });
