import { join } from "node:path";
import { REPO_ROOT, startRpc, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";

const ENTRY = join(import.meta.dirname, "../dist/extension/index.ts");
const off = { enabled: false };

async function start(sandbox, args = [], extensions = []) {
  const pi = await startRpc(sandbox, { extensions: [ENTRY, ...extensions], args });
  const offered = async () => (await pi.prompt("go"), pi.model.last.tools.toSorted().join(" "));
  return Object.assign(pi, { offered });
}

it("refuses a profile whose typo would leave a tool on, and keeps a reset through a clone", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { toolsetProfiles: { typo: { choices: { "toolset-tool:bsah": off } } } });
  const pi = await start(sandbox, ["--toolset-profile", "typo"]);
  expect([await pi.offered(), pi.notices.join()]).toEqual(["", expect.stringContaining('"toolset-tool:bash"?')]);
  await pi.prompt("/toolsets reset");
  await pi.offered();
  await pi.send({ type: "clone" });
  expect(await pi.offered()).toBe("bash edit read write");
});

it("keeps a session's changes when it is resumed with its profile, and says that the profile was changed", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { toolsetProfiles: { all: { choices: {} } } });
  const first = await start(sandbox, ["--toolset-profile", "all"]);
  await first.prompt("/toolsets disable bash write");
  await first.offered();
  await first.stop();
  const pi = await start(sandbox, ["--toolset-profile", "all", "-c"]);
  expect(await pi.offered()).toBe("edit read");
  for (const command of ["profile list", "profile all", "profile list"]) await pi.prompt(`/toolsets ${command}`);
  expect([pi.displayed.at(-3), pi.displayed.at(-1)]).toEqual([
    expect.stringContaining("changed"),
    "Profiles: all (in force).",
  ]);
});

it("keeps a saved default off when a brace before it is missing", async () => {
  const sandbox = useSandbox();
  sandbox.write(
    "agent/settings.json",
    '{ "terminal": { "a": 1, "toolsetDefaults": { "toolset-tool:bash": { "enabled": false } } }',
  );
  expect(await (await start(sandbox)).offered()).toBe("edit read write");
});

it("finds a toolset by one of its tools, and brings a tool back on demand as it was", async () => {
  const sandbox = useSandbox();
  const web = sandbox.write(
    "web.ts",
    `import { defineToolset } from ${JSON.stringify(join(REPO_ROOT, "packages/tool-masking/dist/library/index.js"))};
     export default (pi) => {
       pi.registerTool({ name: "web_fetch", label: "", description: "", parameters: { type: "object" }, execute() {} });
       defineToolset(pi, { id: "net", description: "Online", names: new Set(["web_fetch"]), persistKey: "net" });
     };`,
  );
  const pi = await start(sandbox, [], [web]);
  await pi.prompt("/toolsets on-demand net");
  for (const tools of ["bash edit read write", "bash edit load_tools read write"]) {
    pi.answer(/^Search/, "web_fetch", /web_fetch/);
    await pi.prompt("/toolsets");
    expect(await pi.offered()).toBe(tools);
  }
});
