import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "./paths.ts";

/**
 * The one fenced example on a page, such as `docs/config.md`, that contains `text`.
 * Pass both as plain string literals: test/docs.test.ts searches for these calls to find examples that have no test.
 */
export function docExample(page: string, text: string): string {
  const fences = readFileSync(join(REPO_ROOT, page), "utf8").matchAll(/^```.*\n([^]*?)^```$/gm);
  const [example, ...others] = [...fences].flatMap(([, code]) => (code?.includes(text) ? [code] : []));
  if (!example || others.length > 0) throw new Error(`${page} must have exactly one example that contains "${text}"`);
  return example;
}
