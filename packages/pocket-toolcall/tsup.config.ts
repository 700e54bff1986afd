import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { extensionBuild, libraryBuild, licences } from "../../scripts/bundle.ts";
import { buildPage } from "./src/hub/build-page.ts";

const page: typeof licences = {
  name: "page",
  setup(build) {
    // With the page ready, the extension never gets as far as importing esbuild.
    build.onResolve({ filter: /^esbuild$/ }, () => ({ external: true }));
    build.onEnd(async () => {
      const outdir = resolve(build.initialOptions.outdir ?? "", "page");
      await mkdir(outdir, { recursive: true });
      const files = await buildPage(join(import.meta.dirname, "src/page"), { outdir, plugins: [licences] });
      for (const [name, bytes] of files) await writeFile(join(outdir, name), bytes);
    });
  },
};

const extension = extensionBuild("src/register.ts");

export default [
  libraryBuild("src/index.ts", "src/node.ts"),
  { ...extension, esbuildPlugins: [page, ...(extension.esbuildPlugins ?? [])] },
];
