import { createRequire } from "node:module";
import type { Options } from "tsup";
import { licences } from "./bundle.ts";

/**
 * Builds the shell parser as a file of its own, which Node imports natively. It needs nothing of Pi, and inside
 * the extension's files it would cost seconds, because Pi compiles those.
 */
export function withShellParser(extension: Options): Options[] {
  const entry = createRequire(new URL("../packages/session-model/", import.meta.url)).resolve("unbash");
  const importBuiltFile: NonNullable<Options["esbuildPlugins"]>[number] = {
    name: "shell-parser",
    setup(build) {
      build.onResolve({ filter: /^unbash$/ }, () => ({ path: "../shell-parser/index.mjs", external: true }));
    },
  };
  return [
    { ...extension, esbuildPlugins: [importBuiltFile, ...(extension.esbuildPlugins ?? [])] },
    {
      entry: { index: entry },
      outDir: "dist/shell-parser",
      format: "esm",
      target: "node22",
      clean: true,
      minify: true,
      outExtension: () => ({ js: ".mjs" }),
      esbuildPlugins: [licences],
    },
  ];
}
