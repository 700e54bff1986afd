// The tarballs as files, and the libraries as another project imports them.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT, run, runOrThrow, useSandbox } from "@pi-consort/testkit";
import { publint } from "publint";
import { describe, expect, it } from "vitest";
import { manifestOf, npm, piFolder, PUBLISHED, TARBALLS } from "./helpers.ts";

const WITHOUT_CONFIG = ["acp", "changes", "contracts"];
const BUILT =
  /^dist\/(extension\/(index\.ts|[\w-]+-\w{8}\.mjs|index\.pocket\.mjs|page\/[\w.-]+)|(library|bin)\/[\w-]+\.(js|d\.ts)|[\w-]+\/THIRD-PARTY-LICENSES\.txt)$/;

it("scripts/pack writes a tarball for each published package", () => {
  expect(Object.keys(TARBALLS)).toEqual(PUBLISHED);
});

describe.each(PUBLISHED)("the tarball of %s", (name) => {
  const tar = (flags, ...files) => runOrThrow("tar", [flags, TARBALLS[name], ...files]);

  it("holds its build, README, licence, changelog and config schema, and nothing else", async () => {
    const files = (await tar("-tzf")).trim().replaceAll("package/", "").split("\n");
    const schema = WITHOUT_CONFIG.includes(name) ? [] : ["schema.json"];
    expect(files.filter((file) => !BUILT.test(file)).sort()).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "README.md",
      "package.json",
      ...schema,
      ...(name === "sandbox" ? files.filter((file) => /^src\/git\/\w+\.sh$/.test(file)).sort() : []),
    ]);
  });

  it("needs no other package of ours, and runs no script", async () => {
    const { version, dependencies, devDependencies, scripts } = JSON.parse(await tar("-xzOf", "package/package.json"));
    expect([version, dependencies, devDependencies, scripts]).toEqual([
      manifestOf(name).version,
      undefined,
      undefined,
      undefined,
    ]);
    const built = await tar("-xzOf", "package/dist");
    expect(built.match(/(from |import ?\(?)['"]@pi-consort.*/g)).toBeNull();
    expect(built).not.toContain(join(REPO_ROOT, "packages"));
  });

  it("passes publint", async () => {
    const tarball = new Uint8Array(readFileSync(TARBALLS[name])).buffer;
    expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
  });
});

describe("a TypeScript project outside", () => {
  const WITHOUT_PI = `
    import { emit, on, TOOLSET_CHANGED_CHANNEL, type EventBus } from "@pi-consort/contracts";
    import { createToolCallRegistry } from "@pi-consort/pocket-toolcall";
    import { findModules } from "@pi-consort/pocket-toolcall/node";

    const heard: string[] = [];
    let listener = (_: unknown): unknown => undefined;
    const bus: EventBus = { emit: (_, data) => listener(data), on: (_, handler) => ((listener = handler), () => {}) };
    on(bus, TOOLSET_CHANGED_CHANNEL, ({ id }) => void heard.push(id));
    emit(bus, TOOLSET_CHANGED_CHANNEL, { id: "web", enabled: true });
    // @ts-expect-error
    emit(bus, TOOLSET_CHANGED_CHANNEL, { id: 1 });
    const call = createToolCallRegistry().describe({ name: "read", args: { path: "a.ts" } });
    // @ts-expect-error
    call.label satisfies number;
    console.log(heard.join(), call.subject, findModules([]).length);`;
  const WITH_PI = `
    import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
    import { defineToolset, TOOLSET_EVENTS, type ToolsetChangedEvent } from "@pi-consort/tool-masking";

    export default function (pi: ExtensionAPI, event: ToolsetChangedEvent): boolean {
      // @ts-expect-error
      defineToolset(pi, { id: "web" });
      // @ts-expect-error
      event.enabled satisfies string;
      const web = defineToolset(pi, { id: "web", names: new Set(["fetch"]), persistKey: "web" });
      // @ts-expect-error
      web.enable("not pi");
      return web.isEnabled(pi);
    }
    console.log(TOOLSET_EVENTS.changed);`;

  async function project(source, ...libraries) {
    const sandbox = useSandbox();
    sandbox.write("project/package.json", { type: "module" });
    sandbox.write("project/main.ts", source);
    await npm(sandbox, sandbox.cwd, "install", ...libraries.map((name) => TARBALLS[name]));
    const tsc = (...args) =>
      run(join(REPO_ROOT, "e2e/node_modules/.bin/tsc"), ["--strict", "--noEmit", ...args, "main.ts"], {
        cwd: sandbox.cwd,
      });
    return { cwd: sandbox.cwd, tsc, output: await runOrThrow(process.execPath, ["main.ts"], { cwd: sandbox.cwd }) };
  }

  it("runs and type-checks contracts and pocket-toolcall, with no Pi", async () => {
    const { tsc, output } = await project(WITHOUT_PI, "contracts", "pocket-toolcall");
    expect(output).toBe("web a.ts 0\n");
    const nodeTypes = ["--typeRoots", join(REPO_ROOT, "node_modules/@types"), "--types", "node"];
    for (const module of ["nodenext", "preserve"])
      expect(await tsc("--module", module, ...nodeTypes)).toMatchObject({ code: 0, stdout: "" });
  });

  it("runs tool-masking with no Pi, and type-checks it against Pi's types", async () => {
    const { cwd, tsc, output } = await project(WITH_PI, "tool-masking");
    expect(output).toBe("toolset:changed\n");
    symlinkSync(join(piFolder("current"), "node_modules/@earendil-works"), join(cwd, "node_modules/@earendil-works"));
    // Pi's own declarations need the skip.
    expect(await tsc("--module", "nodenext", "--skipLibCheck")).toMatchObject({ code: 0, stdout: "" });
  });
});
