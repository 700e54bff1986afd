// What other programs may rely on in a tarball, as the files that are committed beside its source.
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import * as contracts from "../../../packages/contracts/src/index.ts";
import { Sandbox } from "../../../packages/testkit/src/sandbox.ts";
import { output } from "../programs.ts";
import { unpackTarball } from "../tarball/pack.ts";
import type { Library } from "./api-report.ts";
import { readConfigSchema } from "./config-schema.ts";

interface Manifest extends Partial<Library> {
  bin?: Record<string, string>;
  pi?: { extensions: string[] };
}

const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;

/** What can be imported at run time. The API report has the types, and the values of constants. */
async function listExports(unpacked: string, { exports = {} }: Manifest): Promise<string[]> {
  const entries = Object.entries(exports).map(async ([subpath, target]) => {
    const module = (await import(pathToFileURL(join(unpacked, target.default)).href)) as object;
    return Object.keys(module).map((name) => `${subpath} ${name}`);
  });
  return (await Promise.all(entries)).flat();
}

/** The flags that a program's help names, and that it really takes. */
function listProgramFlags(unpacked: string, { bin = {} }: Manifest): string[] {
  return Object.entries(bin).flatMap(([program, file]) => {
    const help = output(process.execPath, [join(unpacked, file), "--help"]);
    // Only the value of a flag can be faulted here, unless the flag itself is unknown.
    const isKnown = (flag: string): boolean =>
      !spawnSync(process.execPath, [join(unpacked, file), "--help", flag]).stderr.includes("Unknown option");
    return [...new Set(help.match(/--[\w-]+/g))].filter(isKnown).map((flag) => `${program} ${flag}`);
  });
}

/** Leaves out all that is neither the package's own code nor kit's. */
const onlyKit: Plugin = {
  name: "only-kit",
  setup: (plugin) =>
    plugin.onResolve({ filter: /^[@a-z]/ }, ({ path, kind }) =>
      kind === "entry-point" || path.startsWith("@pi-consort/kit/") ? undefined : { external: true },
    ),
};

/** The channels and environment variables that it names, itself or through kit. `PI_CONSORT_…` are not for users. */
async function listNamedInSource(folder: string): Promise<Record<string, string[]>> {
  // Compiled first, so that a name in a comment or a type does not count.
  const { outputFiles } = await build({
    entryPoints: globSync("src/**/*.ts", { cwd: folder }).map((file) => resolve(folder, file)),
    plugins: [onlyKit],
    bundle: true,
    splitting: true,
    format: "esm",
    minifyWhitespace: true,
    outdir: "unused",
    write: false,
    logLevel: "error",
  });
  const source = outputFiles.map(({ text }) => text).join("\n");
  const constants: Record<string, unknown> = { ...contracts, "contracts/prompt": contracts.PROMPT_CHANNEL };
  const words = source.match(/\b\w+_CHANNEL\b|contracts\/prompt/g) ?? [];
  return {
    channels: words.map((word) => constants[word]).filter((channel) => typeof channel === "string"),
    environment: source.match(/(?<=")PI_(?!CONSORT)[A-Z_]+(?=")/g) ?? [],
  };
}

/** `pi config` stores these paths in the user's settings, to keep an extension on or off. */
function listEntries(folder: string, { pi }: Manifest): string[] {
  const fromGit = readManifest(join(folder, "../..")).pi?.extensions ?? [];
  return [...(pi?.extensions ?? []), ...fromGit.filter((entry) => entry.includes(`/${basename(folder)}/`))];
}

function formatSections(sections: Record<string, string[]>): string {
  return Object.entries(sections)
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `# ${title}\n${[...new Set(lines)].sort().join("\n")}\n`)
    .join("\n");
}

/** Without the descriptions, which may change freely. */
function formatTools(tools: Record<string, unknown> = {}): string | undefined {
  const omit = (key: string, value: unknown): unknown =>
    key === "description" && typeof value === "string" ? undefined : value;
  return Object.keys(tools).length > 0 ? `${JSON.stringify(tools, omit, 2)}\n` : undefined;
}

/** The text of each file for the package whose source is in `folder`, or nothing for a file that it must not have. */
export async function readSurface(tarball: string, folder: string): Promise<Record<string, string | undefined>> {
  const sandbox = new Sandbox();
  try {
    const unpacked = unpackTarball(tarball, join(sandbox.root, "unpacked"));
    const manifest = readManifest(unpacked);
    const entry = manifest.pi?.extensions[0];
    // Pi and API Extractor each take a second or two to import.
    const extension = entry
      ? await (await import("./extension.ts")).loadExtension(sandbox, join(unpacked, entry))
      : undefined;
    const schema = await readConfigSchema(folder);
    return {
      // Without one in the code, a package may still have a schema that is written directly.
      ...(schema && { "schema.json": schema }),
      "surface.txt": formatSections({
        ...extension?.names,
        ...(await listNamedInSource(folder)),
        programs: listProgramFlags(unpacked, manifest),
        exports: await listExports(unpacked, manifest),
        entries: listEntries(folder, manifest),
      }),
      "tools.json": formatTools(extension?.tools),
      "library.api.md":
        manifest.exports &&
        (await import("./api-report.ts")).createApiReport(manifest as Library, unpacked, join(sandbox.root, "report")),
    };
  } finally {
    await sandbox.dispose();
  }
}
