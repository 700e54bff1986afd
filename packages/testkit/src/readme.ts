import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "./paths.ts";

/** The text of each fenced block in a package's README, without the indent of a list around it. */
export function readmeExamples(name: string): string[] {
  const page = readFileSync(join(REPO_ROOT, "packages", name, "README.md"), "utf8");
  return Array.from(page.matchAll(/^( *)(`{3,}|~{3,}).*\n([^]*?)\n\1\2$/gm), ([, indent = "", , text = ""]) =>
    text.replace(new RegExp(`^${indent}`, "gm"), ""),
  );
}

/** The one fenced block in a package's README that contains or matches `words`. */
export function readmeExample(name: string, words: string | RegExp): string {
  const [example, ...others] = readmeExamples(name).filter((text) =>
    typeof words === "string" ? text.includes(words) : words.test(text),
  );
  if (example === undefined || others.length > 0) {
    throw new Error(`Expected exactly one example with "${String(words)}" in packages/${name}/README.md`);
  }
  return example;
}
