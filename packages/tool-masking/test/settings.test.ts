import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import { Check } from "typebox/value";
import { describe, expect, it } from "vitest";
import schema from "../schema.json" with { type: "json" };
import * as library from "../src/index.ts";
import { readSettings } from "../src/store/read-settings.ts";
import { key, spec, withToolsets } from "./helpers.ts";

const defaults = (states) => Object.fromEntries(Object.entries(states).map(([id, enabled]) => [key(id), { enabled }]));
const SPECS = [spec("a"), spec("b"), spec("c", undefined, { defaultEnabled: false })];

function start({ user, project, trusted }) {
  const sandbox = useSandbox();
  if (user) sandbox.write("agent/settings.json", user);
  if (project) sandbox.write("project/.pi/settings.json", project);
  return withToolsets(SPECS, { sandbox, session: { trusted } });
}

const layered = {
  user: { toolsetDefaults: defaults({ a: false, b: false }) },
  project: { toolsetDefaults: defaults({ b: true, c: true }) },
};

describe("toolsetDefaults", () => {
  it("of the project win per key, over inclusion mode too, and lose to the branch", async () => {
    const t = await start(layered);
    expect(await t.offered()).toEqual(["b_tool", "c_tool"]);
    expect(library.readToolsetDefaults("global")).toEqual(layered.user.toolsetDefaults);
    expect(library.readMergedToolsetDefaults()).toEqual(defaults({ a: false, b: true, c: true }));
    expect(SPECS.map((one) => library.getEffectiveDefault(one))).toEqual([false, true, true]);
    expect(SPECS.map((one) => library.getEffectiveDefault(one, {}))).toEqual([true, true, false]);
    library.setDefaultResolutionMode(t.api, "inclusion");
    t.off("b");
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["c_tool"]);
  });

  it("of an untrusted project are ignored", async () => {
    const t = await start({ ...layered, trusted: false });
    expect([await t.offered(), library.readToolsetDefaults("project")]).toEqual([[], {}]);
    expect(library.readMergedToolsetDefaults(t.api)).toEqual(layered.user.toolsetDefaults);
  });

  it("count when the host keeps them in memory", async () => {
    const t = await start({});
    await t.pi.session.reload({ beforeSessionStart: () => t.pi.session.settingsManager.applyOverrides(layered.user) });
    expect(await t.offered()).toEqual([]);
  });

  it("read alike from UTF-16 with CRLF", async () => {
    const text = `\ufeff${JSON.stringify(layered.user, null, 2).replaceAll("\n", "\r\n")}`;
    const t = await start({ user: Buffer.from(text, "utf16le") });
    expect([await t.offered(), t.pi.notices]).toEqual([[], []]);
  });

  it("that are damaged are reported by line, and count as off", async () => {
    const t = await start({
      user: { toolsetDefaults: { [key("a")]: { enabled: "yes" }, [key("c")]: { enable: true } } },
    });
    expect(await t.offered()).toEqual(["b_tool"]);
    expect(t.pi.notices.join()).toMatch(
      /settings\.json:3: .*toolset-state:a.*expected[^]*:6: .*Did you mean "enabled"/,
    );
  });

  it("under a key that is surely a slip are named, and under any other are not", async () => {
    const keys = ["a", "toolset-tool:Bash", "toolset-tool:b_tool", key("not-installed")];
    const t = await start({
      user: { toolsetDefaults: Object.fromEntries(keys.map((name) => [name, { enabled: false }])) },
    });
    expect(t.pi.notices.join().match(/(?<=Did you mean ")[^"]+/g)).toEqual([key("a"), "toolset-tool:bash", key("b")]);
  });

  it("under a mistyped prefix or built-in are named, and under what may be another tool are not", async () => {
    const slips = ["toolset-tools:edit", "toolset-tool:bsh", "toolset_tool:wrtie", "toolsets-state:a"];
    const keys = [...slips, "toolset-tool:lsp", "toolset-tool:edits", "toolset-source:bsh"];
    const t = await start({
      user: { toolsetDefaults: Object.fromEntries(keys.map((name) => [name, { enabled: false }])) },
    });
    expect(t.pi.notices.join().match(/(?<=Did you mean ")[^"]+/g)).toEqual([
      ...["edit", "bash", "write"].map((name) => `toolset-tool:${name}`),
      key("a"),
    ]);
  });

  it("in a mistyped section are named", async () => {
    const t = await start({ user: { theme: "dark", toolsetDefault: { [key("a")]: { enabled: false } } } });
    expect(t.pi.notices).toEqual([expect.stringMatching(/toolsetDefault\b.*Did you mean "toolsetDefaults"\?$/)]);
  });

  it("in a file that doesn't parse still switch off, but not on", async () => {
    const t = await start({ user: JSON.stringify({ toolsetDefaults: defaults({ a: false, c: true }) }).slice(0, -1) });
    expect([await t.offered(), t.pi.notices]).toEqual([["b_tool"], [expect.stringContaining("expected a closing }")]]);
  });

  it("are written and cleared with all other settings kept", async () => {
    const t = await start({ user: { theme: "dark", toolsetDefaults: defaults({ a: false }) } });
    const path = join(t.sandbox.agentDir, "settings.json");
    const saved = () => JSON.parse(t.sandbox.read("agent/settings.json"));
    expect(library.writeToolsetDefaults(defaults({ c: true }), "global")).toBe(path);
    expect(saved()).toEqual({ theme: "dark", toolsetDefaults: defaults({ a: false, c: true }) });
    expect([library.clearToolsetDefaults("global"), library.clearToolsetDefaults("global")]).toEqual([path, null]);
    expect(saved()).toEqual({ theme: "dark" });
    expect(library.clearToolsetDefaults("project")).toBeNull();
    expect(library.writeToolsetDefaults(defaults({ b: false }), "project")).toBe(
      join(t.sandbox.cwd, ".pi/settings.json"),
    );
  });

  it.each(["{ broken", "[]", '{"toolsetDefaults": 3}'])("are never written over %s", async (user) => {
    const t = await start({ user });
    expect(() => library.writeToolsetDefaults(defaults({ a: false }), "global")).toThrow(
      library.MalformedSettingsError,
    );
    expect(() => library.clearToolsetDefaults("global")).toThrow(library.MalformedSettingsError);
    expect([library.readToolsetDefaults("global"), t.sandbox.read("agent/settings.json")]).toEqual([{}, user]);
  });
});

it("finds a problem in just the settings that its schema rejects", async () => {
  const sandbox = useSandbox();
  const choice = fc.record({ enabled: fc.oneof(fc.boolean(), fc.jsonValue({ maxDepth: 1 })) });
  const section = fc.dictionary(fc.constantFrom("a", "b"), fc.oneof(choice, fc.jsonValue({ maxDepth: 1 })));
  await fc.assert(
    fc.property(fc.oneof(section, fc.jsonValue({ maxDepth: 1 })), (toolsetDefaults) => {
      const { problems } = readSettings(sandbox.write("agent/settings.json", { toolsetDefaults }));
      expect(problems.length === 0).toBe(Check(schema, { toolsetDefaults }));
    }),
  );
});
