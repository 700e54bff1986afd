import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "./paths.ts";

/** The text of each fenced block on a page, without the indent of a list around it. */
function readExamples(page: string): string[] {
  const fences = readFileSync(join(REPO_ROOT, page), "utf8").matchAll(/^( *)(`{3,}|~{3,}).*\n([^]*?)\n\1\2$/gm);
  return Array.from(fences, ([, indent = "", , text = ""]) => text.replace(new RegExp(`^${indent}`, "gm"), ""));
}

function findExample(page: string, words: string | RegExp): string {
  const [example, ...others] = readExamples(page).filter((text) =>
    typeof words === "string" ? text.includes(words) : words.test(text),
  );
  if (!example || others.length > 0) throw new Error(`${page} must have exactly one example with "${String(words)}"`);
  return example;
}

/**
 * The one fenced example on a page, such as `docs/config.md`, that contains `text`.
 * Pass both as plain string literals: test/docs.test.ts searches for these calls to find examples that have no test.
 */
export const docExample = (page: string, text: string): string => `${findExample(page, text)}\n`;

export const readmeExamples = (name: string): string[] => readExamples(`packages/${name}/README.md`);

/** The one fenced block in a package's README that contains or matches `words`. */
export const readmeExample = (name: string, words: string | RegExp): string =>
  findExample(`packages/${name}/README.md`, words);
