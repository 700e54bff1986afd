// npm runs this when Pi installs or updates the repository from git. It builds each extension into its `prebuilt`
// folder, as for a tarball, so that Pi need not compile the source. It has esbuild, but none of the dev tools.
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type BuildOptions } from "esbuild";
import type { Options } from "tsup";
import manifest from "../package.json" with { type: "json" };
import { IMPORT_FROM_PI } from "./bundle-native.ts";
import { EXTENSION_FOLDER } from "./bundle.ts";

const ROOT = join(import.meta.dirname, "..");

// Node keeps this file across /reload, so it looks up the name that an update changes.
const ENTRY = `import { readdirSync } from "node:fs";

export async function load(importer) {
  ${IMPORT_FROM_PI} = importer;
  return (await import("./" + readdirSync(import.meta.dirname).find((file) => file.startsWith("main-")))).default;
}
`;

async function prebuild(folder: string): Promise<void> {
  const config = (await import(pathToFileURL(join(folder, "tsup.config.ts")).href)) as { default: Options | Options[] };
  const extension = [config.default].flat().find(({ outDir }) => outDir === EXTENSION_FOLDER);
  if (!extension) throw new Error(`${folder} builds no extension.`);
  const outdir = join(folder, "prebuilt");
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir);
  const options: BuildOptions = {
    absWorkingDir: folder,
    entryPoints: extension.entry,
    outdir,
    plugins: extension.esbuildPlugins,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: extension.target,
  };
  extension.esbuildOptions?.(options, { format: "esm" });
  const { outputFiles } = await build({ ...options, write: false });
  for (const { path, contents } of outputFiles) if (path.endsWith(".mjs")) await writeFile(path, contents);
  // Last, so that a build that is cut off is never used.
  await writeFile(join(outdir, "index.mjs"), ENTRY);
}

// A checkout for development runs the source, so that /reload shows each change.
if (!existsSync(join(ROOT, "node_modules/tsup"))) {
  for (const entry of manifest.pi.extensions) await prebuild(join(ROOT, entry, "../.."));
}
