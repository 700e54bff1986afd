import { basename, join } from "node:path";
import type { BuildOptions } from "esbuild";

export const PAGE_FILES = [
  "index.html",
  "main.js",
  "style.css",
  "icon.svg",
  "control.html",
  "control.js",
  "control.css",
];

/** Bundles the page's source in memory. The package's build calls it, and so does a git install, which has no build. */
export async function buildPage(sourceFolder: string, options: BuildOptions = {}): Promise<Map<string, Uint8Array>> {
  const { build, stop } = await import("esbuild");
  try {
    const { outputFiles = [] } = await build({
      entryPoints: PAGE_FILES.map((name) => join(sourceFolder, name.replace(/\.js$/, ".tsx"))),
      loader: { ".html": "copy", ".svg": "copy" },
      bundle: true,
      minify: true,
      format: "esm",
      target: "es2022",
      jsx: "automatic",
      jsxImportSource: "preact",
      outdir: "page",
      write: false,
      logLevel: "silent",
      ...options,
    });
    return new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
  } finally {
    // Its helper process would outlive the session. The package's build still needs it.
    if (!options.outdir) await stop();
  }
}
