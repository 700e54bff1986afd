// Pi compiles every `.ts` file that it loads, which costs seconds after an install. Node imports `.mjs` files as they
// are, but can't find Pi's modules from there. So only a tiny entry is `.ts`, and it lends its `import` to the rest.
import { basename, dirname, join, relative, resolve } from "node:path";
import type { OutputFile, Plugin, PluginBuild } from "esbuild";

const PI_NAME = `(?:@earendil-works/[^"]+|typebox(?:/[^"]+)?)`;
export const PROVIDED_BY_PI = new RegExp(`^${PI_NAME}$`);

const PI_MODULE = `"${PI_NAME}"`;
const NAMED_IMPORT = new RegExp(String.raw`^import (\{[^}]*\}) from (${PI_MODULE});$`, "gm");
const NAMESPACE_IMPORT = new RegExp(String.raw`^import \* as (\w+) from (${PI_MODULE});$`, "gm");
const DYNAMIC_IMPORT = new RegExp(String.raw`\bimport\((${PI_MODULE})\)`, "g");
const OTHER_IMPORT = new RegExp(String.raw`^.*\b(?:from|import) ${PI_MODULE};$`, "m");
const PASSES_ON = /^import \{\s+(\w+)\s+\} from "\.\/([^"]+)";\nexport \{\s+\1 as default\s+\};\n$/;

/** Where an entry leaves its `import`. Every package and version shares it, so its name and meaning must stay. */
export const IMPORT_FROM_PI = 'globalThis[Symbol.for("pi-consort:import-from-pi")]';

const writeEntry = (mainFile: string): string => `${IMPORT_FROM_PI} = (name) => import(name);
export default (await import("./${mainFile}")).default;
`;

/** Turns a chunk's imports of Pi's modules into calls of the entry's `import`. */
function routeImportsThroughPi(code: string): string {
  const routed = code
    .replace(
      NAMED_IMPORT,
      (_, names: string, module: string) =>
        `const ${names.replaceAll(" as ", ": ")} = await ${IMPORT_FROM_PI}(${module});`,
    )
    .replace(NAMESPACE_IMPORT, `const $1 = await ${IMPORT_FROM_PI}($2);`)
    .replace(DYNAMIC_IMPORT, `${IMPORT_FROM_PI}($1)`);
  const missed = OTHER_IMPORT.exec(routed);
  if (missed) throw new Error(`Import Pi's modules by name, as in import { Text } from "…". Found: ${missed[0]}`);
  return routed;
}

function toOutputFile(path: string, text: string): OutputFile {
  return { path, text, contents: new TextEncoder().encode(text), hash: "" };
}

const PART_IMPORT = /\bimport\("\.\/[\w-]+\.mjs"\)/g;
const EXPLAIN_MISSING_PART = `function explainMissingPart(error) {
  if (error?.code !== "ERR_MODULE_NOT_FOUND") throw error;
  throw new Error("pi-consort was updated or removed while Pi was running. Type /reload, or restart Pi.");
}
`;

/** An update deletes the chunks that a running Pi has not loaded yet. */
function explainMissingParts(code: string): string {
  const explained = code.replace(PART_IMPORT, "$&.catch(explainMissingPart)");
  return explained === code ? code : explained + EXPLAIN_MISSING_PART;
}

/**
 * esbuild makes a chunk for each set of lazy parts that share some code, and every file costs time at the start.
 * When each lazy part imports the main file too, all that the start needs lands in one chunk.
 */
function mergeStartChunks(build: PluginBuild): void {
  const { entryPoints, absWorkingDir = "." } = build.initialOptions;
  const main = resolve(absWorkingDir, ...(entryPoints as string[]));
  build.onResolve({ filter: /^(\.|@pi-consort\/)/ }, async ({ kind, path, resolveDir }) => {
    if (kind !== "dynamic-import") return;
    const found = await build.resolve(path, { kind: "import-statement", resolveDir });
    // Relative, since esbuild writes this name into a comment.
    return { errors: found.errors, namespace: "lazy", path: relative(dirname(main), found.path) };
  });
  // Otherwise esbuild drops this import in a package that says it has no side effects.
  build.onResolve({ filter: /\.ts$/ }, ({ kind, path }) =>
    kind === "entry-point" || path === main ? { path: main, sideEffects: true } : undefined,
  );
  build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
    contents: `import ${JSON.stringify(main)}; export * from ${JSON.stringify(resolve(dirname(main), path))};`,
    resolveDir: dirname(main),
  }));
}

/** After that merge the main file only passes on one export of the chunk. The chunk takes its place and its name. */
function foldMainIntoChunk(files: OutputFile[], main: OutputFile): OutputFile[] {
  const [, factory, chunk] = PASSES_ON.exec(main.text) ?? [];
  if (!chunk) return files;
  return files
    .filter((file) => file !== main)
    .map(({ path, text }) =>
      basename(path) === chunk
        ? toOutputFile(main.path, `${text}export default ${factory ?? ""};\n`)
        : toOutputFile(path, text.replaceAll(`./${chunk}`, `./${basename(main.path)}`)),
    );
}

/** Builds an extension as `.mjs` chunks, behind the `index.ts` that Pi loads. The build must not write by itself. */
export const nativeChunks: Plugin = {
  name: "native-chunks",
  setup(build) {
    // Node keeps a module for as long as it runs. A name that follows the content lets /reload find an update.
    Object.assign(build.initialOptions, { entryNames: "main-[hash]", outExtension: { ".js": ".mjs" } });
    build.onResolve({ filter: PROVIDED_BY_PI }, () => ({ external: true }));
    mergeStartChunks(build);
    build.onEnd(({ outputFiles = [] }) => {
      const main = outputFiles.find(({ path }) => basename(path).startsWith("main-"));
      if (!main) return;
      const files = [
        ...foldMainIntoChunk(outputFiles, main).map(({ path, text }) =>
          toOutputFile(path, explainMissingParts(routeImportsThroughPi(text))),
        ),
        toOutputFile(join(main.path, "../index.ts"), writeEntry(basename(main.path))),
      ];
      outputFiles.splice(0, outputFiles.length, ...files);
    });
  },
};
