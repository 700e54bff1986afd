import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createToolCallRegistry } from "@pi-consort/pocket-toolcall";
import { createNodeModuleLoader, findModules } from "@pi-consort/pocket-toolcall/node";
import { installTarball, REPO_ROOT, run, startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";

it("a toolset clicked off in the menu is gone from the next request, and after a resume", async () => {
  const sandbox = useSandbox();
  for (const name of ["clickable-menu", "tool-masking"]) await installTarball(sandbox, name);
  // Beside the installed packages, so that it imports the published library.
  const extensions = [
    sandbox.write(
      "agent/npm/weather.ts",
      readFileSync(join(REPO_ROOT, "examples/demo/weather.ts")) + "export default addWeather;",
    ),
  ];

  const pi = await startTerminal(sandbox, { extensions });
  pi.submit("one");
  await pi.see("Reply 1.");
  expect(pi.model.last.tools).toContain("demo_weather");
  pi.press("alt+m");
  await pi.click("[x] Weather");
  await pi.see("[ ] Weather");
  pi.press("escape");
  await pi.seeNo("Weather");
  pi.submit("two");
  await pi.see("Reply 2.");
  expect(pi.model.last.tools).toEqual(["read", "bash", "edit", "write"]);
  await pi.stop();

  const resumed = await startTerminal(sandbox, { extensions, args: ["--continue"] });
  resumed.model.script({ tool: "demo_weather", args: { city: "Oslo" } }, "Resumed.");
  resumed.submit("three");
  await resumed.see("Resumed.");
  expect(resumed.model.said("user")).toEqual(["one", "two", "three"]);
  expect(resumed.model.requests.flatMap(({ tools }) => tools)).not.toContain("demo_weather");
  expect(resumed.model.said("toolResult")).toEqual([expect.stringContaining('the toolset "demo.weather" is off')]);
});

it("scripts/pack writes a tarball for each published package, and none needs another", async () => {
  const { root } = useSandbox();
  const manifests = readdirSync(join(REPO_ROOT, "packages")).map((name) =>
    JSON.parse(readFileSync(join(REPO_ROOT, "packages", name, "package.json"), "utf8")),
  );
  const expected = manifests
    .filter((manifest) => !manifest.private)
    .map(({ name, version }) => `${name.slice(1).replace("/", "-")}-${version}.tgz`);
  expect(await run(join(REPO_ROOT, "scripts/pack"), ["out dir"], { cwd: root })).toMatchObject({ code: 0 });
  expect(readdirSync(join(root, "out dir")).sort()).toEqual(expected.sort());
  for (const file of expected) {
    const tar = async (...args) => (await run("tar", args, { cwd: join(root, "out dir") })).stdout;
    const files = ["README.md", "LICENSE", "CHANGELOG.md"].map((name) => `package/${name}`);
    expect((await tar("-tzf", file)).split("\n")).toEqual(expect.arrayContaining(files));
    expect(JSON.parse(await tar("-xzOf", file, "package/package.json")).dependencies).toBeUndefined();
    expect((await tar("-xzOf", file, "package/dist")).match(/(from |import ?\(?)['"]@pi-consort.*/g)).toBeNull();
  }
});

it("an installed extension's module is found beside its entry", async () => {
  const path = join(await installTarball(useSandbox(), "ask-events"), "dist/extension/index.ts");
  const registry = createToolCallRegistry({ onError: expect.unreachable });
  await createNodeModuleLoader(registry).sync(findModules([{ name: "ask_user", sourceInfo: { path } }]));
  const subjects = [{ questions: '["One?", "Two?"]' }, { question: "Why?" }, {}].map(
    (args) => registry.describe({ name: "ask_user", args }).subject,
  );
  expect(subjects).toEqual(["One? (2 questions)", "Why?", ""]);
});
