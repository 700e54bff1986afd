// The tsup builds that the packages share. Everything but the peers is bundled, so a tarball installs alone.
import { copyFile } from "node:fs/promises";
import { globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Options } from "tsup";
import { nativeChunks, PROVIDED_BY_PI } from "./bundle-native.ts";

export const EXTENSION_FOLDER = "dist/extension";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** Bundled libraries keep their licences beside the code. */
export const licences: Plugin = {
  name: "licences",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const { outdir, absWorkingDir = "." } = build.initialOptions;
      const used = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
      // In a git install our own libraries are under node_modules too.
      const others = used.filter((path) => !path.includes("node_modules/@pi-consort/"));
      const folders = new Set(others.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
      const texts = [...folders].sort().map((folder) => {
        const file = readdirSync(resolve(absWorkingDir, folder)).find((name) => /^licen[cs]e/i.test(name));
        if (!file) throw new Error(`${folder} has no licence file`);
        return `# ${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(resolve(absWorkingDir, folder, file), "utf8")}`;
      });
      if (!outdir || texts.length === 0) return;
      mkdirSync(outdir, { recursive: true });
      writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), texts.join("\n"));
    });
  },
};

/** Stand-ins for two libraries that patch the process as they load. Our saves are synchronous and need neither. */
const STAND_INS: Record<string, string> = {
  "graceful-fs": 'module.exports = process.getBuiltinModule("fs");',
  "signal-exit": "module.exports = () => () => {}; module.exports.onExit = module.exports;",
};

/** Lets CommonJS libraries run in an ES module, which has no `require` for Node's own modules and no `__filename`. */
const commonJsLibraries: Plugin = {
  name: "commonjs-libraries",
  setup(build) {
    build.initialOptions.define = { ...build.initialOptions.define, __filename: "import.meta.url" };
    build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
      kind === "require-call" && (isBuiltin(path) || path in STAND_INS) ? { path, namespace: "required" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: STAND_INS[path] ?? `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
  },
};

const common: Options = {
  format: "esm",
  target: "node22",
  clean: true,
  splitting: true,
  removeNodeProtocol: false,
  external: [PROVIDED_BY_PI],
  esbuildPlugins: [commonJsLibraries, licences],
  esbuildOptions(options) {
    options.mainFields = ["module", "main"];
    // V8 builds the set of each `\p{…}` in a literal as it parses the file. In `new RegExp` that waits for the first use.
    options.supported = { ...options.supported, "regexp-sticky-and-unicode-flags": false };
  },
};

/** An extension, from the file that exports its factory. A pocket module ships beside Pi's entry. */
export function extensionBuild(source: string, pocketModule?: string): Options {
  return {
    ...common,
    entry: [source],
    outDir: EXTENSION_FOLDER,
    esbuildPlugins: [commonJsLibraries, licences, nativeChunks],
    async onSuccess() {
      if (pocketModule) await copyFile(pocketModule, join(EXTENSION_FOLDER, "index.pocket.mjs"));
    },
  };
}

/** tsup does not follow `exports` to a private package's types, and would leave an import that users can't resolve. */
function listPrivateModules(): Record<string, string[]> {
  const paths: Record<string, string[]> = {};
  // tsup bundles this file with a config, and keeps only `import.meta.url` true.
  const packages = fileURLToPath(new URL("../packages", import.meta.url));
  for (const name of globSync("*/package.json", { cwd: packages })) {
    const file = join(packages, name);
    const manifest = JSON.parse(readFileSync(file, "utf8")) as { name: string; private?: true; exports: object };
    for (const [module, source] of Object.entries(manifest.private ? manifest.exports : {})) {
      paths[manifest.name + module.slice(1)] = [resolve(file, "..", source as string)];
    }
  }
  return paths;
}

/** An entry for other programs to import, with declarations. */
export function libraryBuild(...entries: string[]): Options {
  const dts = { resolve: true, compilerOptions: { paths: listPrivateModules() } };
  return { ...common, entry: entries, outDir: "dist/library", dts };
}

/** An entry for Node to run. */
export function programBuild(entry: string): Options {
  return { ...common, entry: [entry], outDir: "dist/bin" };
}
