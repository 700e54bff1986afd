// Keeps the files that describe each package's surface current (vitest -u). `release:check` judges their changes.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { readSurface } from "../../scripts/release/surface/read.ts";
import { PUBLISHED, TARBALLS } from "./helpers.ts";

it.each(PUBLISHED)("%s has the public surface that its files describe", async (name) => {
  const folder = join(REPO_ROOT, "packages", name);
  for (const [file, text] of Object.entries(await readSurface(TARBALLS[name], folder))) {
    if (text === undefined) expect(existsSync(join(folder, file)), `${file} is left over`).toBe(false);
    else await expect(text).toMatchFileSnapshot(join(folder, file));
  }
});
