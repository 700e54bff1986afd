// What other programs may rely on. A line may be added to a snapshot (vitest -u), but none changed or removed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as contracts from "@pi-consort/contracts";
import { REPO_ROOT, runOrThrow, useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import ts from "typescript";
import { expect, it } from "vitest";
import { npm, PUBLISHED, readJson, TARBALLS } from "./helpers.ts";

/** A line for each key of a JSON Schema, with what it takes. */
function keysOf(schema, path = "") {
  const { properties = {}, patternProperties = {}, additionalProperties, items, anyOf = [], required = [] } = schema;
  const takes = schema.enum ?? schema.const ?? schema.type;
  const limits = Object.entries(schema).filter(([word]) => /^(min|max|pattern$)/.test(word));
  const wildcards = [...Object.values(patternProperties), additionalProperties].filter(
    (one) => typeof one === "object",
  );
  return [
    ...(path && takes
      ? [takes].flat().map((one) => [`${path}: ${one}`, ...limits.map((pair) => pair.join(" "))].join(", "))
      : []),
    ...Object.entries(properties).flatMap(([key, one]) =>
      keysOf(one, `${path}.${key}${required.includes(key) ? "" : "?"}`),
    ),
    ...wildcards.flatMap((one) => keysOf(one, `${path}.*`)),
    ...(items ? keysOf(items, `${path}[]`) : []),
    ...anyOf.flatMap((one) => keysOf(one, path)),
  ];
}

async function exportsOf(folder, { exports = {} }) {
  const entries = Object.entries(exports).map(async ([subpath, target]) =>
    Object.entries(await import(join(folder, target.default))).map(
      ([name, value]) => `${subpath} ${name}: ${typeof value === "function" ? "function" : JSON.stringify(value)}`,
    ),
  );
  return (await Promise.all(entries)).flat();
}

/** The declarations, without comments or the hashes in their files' names. */
function typesOf(folder) {
  const library = join(folder, "dist/library");
  const files = existsSync(library) ? readdirSync(library).filter((file) => file.endsWith(".d.ts")) : [];
  const printer = ts.createPrinter({ removeComments: true });
  return files
    .map((file) => ts.createSourceFile(file, readFileSync(join(library, file), "utf8"), ts.ScriptTarget.Latest))
    .flatMap((source) => printer.printFile(source).trimEnd().split("\n"))
    .map((line) => (line.startsWith("export {") ? line.replaceAll(", ", ",\n    ") : line))
    .filter((line) => !line.startsWith("import "))
    .map((line) => line.replace(/-[\w-]{8}\.js/, ".js"));
}

/** Those that its source names, and the environment variables. `PI_CONSORT_…` are between our own processes. */
function namedInSource(name) {
  const folder = join(REPO_ROOT, "packages", name, "src");
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const source = files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
  return {
    channels: (source.match(/\b\w+_CHANNEL\b|(?<=kit\/)terminal-only/g) ?? []).flatMap(
      (word) => contracts[word === "terminal-only" ? "TERMINAL_COMMANDS_CHANNEL" : word] ?? [],
    ),
    environment: source.match(/(?<=")PI_(?!CONSORT)[A-Z_]+(?=")/g) ?? [],
  };
}

async function registeredBy(sandbox, entry) {
  const { session, errors } = await startSession(sandbox, { paths: [entry], mode: "tui" });
  expect(errors).toEqual([]);
  const [{ commands, tools, flags, shortcuts }] = session.resourceLoader.getExtensions().extensions;
  const lines = [...commands].map(async ([name, command]) => [
    `/${name}`,
    ...((await command.getArgumentCompletions?.("")) ?? []).map(({ value }) => `/${name} ${value.trim()}`),
  ]);
  return {
    commands: (await Promise.all(lines)).flat(),
    tools: [...tools].flatMap(([name, { definition }]) => keysOf(definition.parameters, name)),
    flags: [...flags.keys()],
    shortcuts: [...shortcuts.keys()],
    providers: session.modelRuntime.getRegisteredProviderIds().filter((id) => id !== "scripted"),
  };
}

it.each(PUBLISHED)("%s keeps its public surface", async (name) => {
  const sandbox = useSandbox();
  await npm(sandbox, sandbox.cwd, "install", "--prefix", sandbox.cwd, TARBALLS[name]);
  const folder = join(sandbox.cwd, "node_modules/@pi-consort", name);
  const manifest = readJson(folder, "package.json");
  const programs = Object.entries(manifest.bin ?? {}).map(async ([program, file]) => {
    const help = await runOrThrow(process.execPath, [join(folder, file), "--help"]);
    return help.match(/--[\w-]+/g).map((flag) => `${program} ${flag}`);
  });
  const sets = {
    ...(manifest.pi && (await registeredBy(sandbox, join(folder, manifest.pi.extensions[0])))),
    ...namedInSource(name),
    programs: (await Promise.all(programs)).flat(),
    config: manifest.files.includes("schema.json") ? keysOf(readJson(folder, "schema.json")) : [],
    exports: await exportsOf(folder, manifest),
    // `pi config` stores these paths in the user's settings, to keep an extension on or off.
    entries: [
      ...(manifest.pi?.extensions ?? []),
      ...readJson(REPO_ROOT, "package.json").pi.extensions.filter((entry) => entry.includes(`/${name}/`)),
    ],
  };
  const sections = [
    ...Object.entries(sets).map(([title, lines]) => [title, [...new Set(lines)].sort()]),
    ["types", typesOf(folder)],
  ];
  const text = sections
    .flatMap(([title, lines]) => (lines.length > 0 ? `# ${title}\n${lines.join("\n")}\n` : []))
    .join("\n");
  await expect(text).toMatchFileSnapshot(join(REPO_ROOT, "packages", name, "surface.txt"));
});
