import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildPage, PAGE_FILES } from "./build-page.ts";

/** The page's files, by name: built beside this chunk in a tarball, and built now from source anywhere else. */
export async function loadAssets(): Promise<Map<string, Uint8Array>> {
  const here = fileURLToPath(new URL(".", import.meta.url));
  if (!existsSync(join(here, "page"))) return buildPage(join(here, "../page"));
  return new Map(
    await Promise.all(PAGE_FILES.map(async (name) => [name, await readFile(join(here, "page", name))] as const)),
  );
}
