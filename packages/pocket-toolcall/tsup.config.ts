import { mkdir, writeFile } from "node:fs/promises";
import { extensionBuild, libraryBuild, licences } from "../../scripts/bundle.ts";
import { withShellParser } from "../../scripts/bundle-shell-parser.ts";
import { buildPage } from "./src/hub/build-page.ts";

const extension = extensionBuild("src/extension.ts");

export default [
  libraryBuild("src/index.ts", "src/node.ts"),
  ...withShellParser({
    ...extension,
    // A tarball has the page ready, so it never gets as far as importing esbuild.
    external: [...(extension.external ?? []), "esbuild"],
    async onSuccess() {
      const folder = "dist/extension/page";
      await mkdir(folder, { recursive: true });
      for (const [name, bytes] of await buildPage("src/page", { outdir: folder, plugins: [licences] })) {
        await writeFile(`${folder}/${name}`, bytes);
      }
    },
  }),
];
