import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "@pi-consort/testkit";
import { readmeExample, readmeExamples } from "@pi-consort/testkit/doc-example";
import { expect } from "vitest";

export const inPackage = (name, ...path) => join(REPO_ROOT, "packages", name, ...path);
export const readManifest = (name) => JSON.parse(readFileSync(inPackage(name, "package.json"), "utf8"));
export const PACKAGES = readdirSync(join(REPO_ROOT, "packages")).filter((name) => !name.startsWith("."));
export const built = (...names) => names.map((name) => inPackage(name, readManifest(name).pi.extensions[0]));

const taken = new Set();

/** An example from a README. Call it outside `it`, so that the example counts as tested under any test filter. */
export function example(name, words) {
  const text = readmeExample(name, words);
  taken.add(`${name}: ${text}`);
  return text;
}

export const untestedExamples = () =>
  PACKAGES.flatMap((name) => readmeExamples(name).map((text) => `${name}: ${text}`)).filter((one) => !taken.has(one));

/** Lets files in the sandbox import our packages. */
export function linkPackages(sandbox) {
  const scope = join(sandbox.root, "node_modules/@pi-consort");
  mkdirSync(scope, { recursive: true });
  for (const name of PACKAGES) symlinkSync(inPackage(name), join(scope, name), "junction");
}

/** Runs code, and checks each line of the form `expression; // value`. */
export async function expectStatedValues(sandbox, name, code) {
  const checked = code.replace(/^(\S.*); \/\/ (.*)$/gm, "results.push([$1, $2]);");
  const { results } = await import(sandbox.write(`${name}.ts`, `export const results = [];\n${checked}`));
  expect(results).not.toEqual([]);
  for (const [actual, stated] of results) expect(actual).toEqual(stated);
}

/** Durations and token estimates vary, and with them the padding. */
const withoutVariation = (text) =>
  text
    .replace(/· [\d.]+m?s/g, "· TIME")
    .replace(/~[\d,]+ tokens/g, "~N tokens")
    .replace(/([ ─])\1+/g, "$1")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");

/** Waits until the terminal shows the lines of an example, one after the other. */
export const expectOnScreen = (pi, shown) =>
  expect.poll(() => withoutVariation(pi.screen)).toContain(withoutVariation(shown));
