import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** What the current build wrote, as scripts/build.ts lists it. `dist` may also hold files of earlier builds. */
function builtFiles(folder) {
  const list = join(folder, "dist/files.json");
  const files = existsSync(list) ? JSON.parse(readFileSync(list, "utf8")) : ["dist/files.json"];
  const missing = files.find((file) => !existsSync(join(folder, file)));
  if (missing) throw new Error(`${join(folder, missing)} is missing. Run scripts/pnpm build.`);
  return files;
}

export const hooks = {
  // A git install copies a library's `files` with npm, and needs `src`. A tarball has `dist`, and needs nothing else.
  beforePacking: (manifest, folder) => ({
    ...manifest,
    files: manifest.files.flatMap((file) => (file === "src" ? [] : file === "dist" ? builtFiles(folder) : file)),
    scripts: undefined,
    devDependencies: undefined,
  }),
};
