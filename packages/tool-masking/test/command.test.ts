import { chmodSync } from "node:fs";
import { markStandIn } from "@pi-consort/kit/extension/stand-ins";
import { useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import toolsets from "../src/register.ts";
import { BUILT_INS, spec, tool, withToolsets } from "./helpers.ts";

const SPECS = [spec("web"), spec("learn", undefined, { requires: ["web"], defaultEnabled: false })];
const notes = {
  name: "notes",
  factory(api) {
    api.registerTool(tool("note_add"));
    api.registerTool(tool("note_wipe", [], { defaultActive: false }));
  },
};

async function start({ specs = SPECS, ...options } = {}) {
  const t = await withToolsets(specs, { before: [toolsets], after: [notes], ...options });
  t.run = async (args) => (await t.pi.prompt(`/toolsets ${args}`), t.pi.displayed.at(-1));
  t.all = async () => (await t.pi.offered()).sort();
  return t;
}
const sorted = (...names) => names.flat().sort();

it("takes a stand-in for Pi's own tool, so a choice holds when one arrives", async () => {
  const t = await start({ specs: [] });
  const register = (name) => t.api.registerTool(markStandIn(tool(name)));
  await t.run("disable write");
  register("write");
  register("bash");
  expect(await t.all()).toEqual(sorted("read", "bash", "edit", "note_add"));
  expect(await t.run("list")).not.toContain("owner");
  await t.run("focus notes");
  expect(await t.all()).toContain("bash");
  await t.run("disable builtin");
  expect(await t.all()).not.toContain("bash");
});

describe("an extension whose entry is dist/bundle.js in the package helpers", () => {
  const entry = (name) =>
    `export default (pi) => pi.registerTool({ name: "${name}", label: "x", description: "x", parameters: { type: "object" }, execute() {} });`;

  function startWithHelpers({ settings, entries = ["bundle"] } = {}) {
    const sandbox = useSandbox();
    sandbox.write("checkout/package.json", { name: "helpers", type: "module" });
    if (settings) sandbox.write("agent/settings.json", settings);
    const paths = entries.map((name) => sandbox.write(`checkout/dist/${name}.js`, entry(`${name}_tool`)));
    return start({ specs: [], after: [], sandbox, session: { paths } });
  }

  it("is the source helpers, which a command may still call bundle", async () => {
    const t = await startWithHelpers();
    expect(await t.run("list")).toMatch(/^\[x] helpers/m);
    await t.run("disable bundle");
    expect([await t.offered(), t.pi.entries[0]]).toEqual([[], ["toolset-source:helpers", { enabled: false }]]);
  });

  it("follows a default under its old name, until it is switched and saved", async () => {
    const t = await startWithHelpers({
      settings: { toolsetDefaults: { "toolset-source:bundle": { enabled: false } } },
    });
    expect([await t.offered(), t.pi.notices]).toEqual([[], []]);
    await t.run("enable helpers");
    await t.run("save");
    await t.pi.runtime.newSession();
    expect(await t.offered()).toEqual(["bundle_tool"]);
  });

  it.each([
    ["toolset-source:bundle", { enabled: false }, ["other_tool"]],
    [
      "toolset-resolution-mode",
      { mode: "allowlist", allowlist: [], others: { "toolset-source:bundle": true } },
      ["bundle_tool"],
    ],
  ])("follows an old %s entry for that entry's tools alone, and saves it", async (type, data, offered) => {
    const t = await startWithHelpers({ entries: ["bundle", "other"] });
    t.api.appendEntry(type, data);
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(offered);
    await t.run("save");
    await t.pi.runtime.newSession();
    expect(await t.offered()).toEqual(offered);
  });

  it("switches only that entry's tools by the old name, if the package has two", async () => {
    const t = await startWithHelpers({ entries: ["bundle", "other"] });
    await t.run("disable source:bundle");
    expect(await t.offered()).toEqual(["other_tool"]);
  });
});

describe("/toolsets", () => {
  it("is registered once when the package is loaded twice", async () => {
    const t = await start({ before: [toolsets, toolsets] });
    expect(t.api.getCommands().map(({ name }) => name)).toEqual(["toolsets"]);
    expect(await t.run("disable web")).toMatch(/^Off: web\./);
  });

  it("says that the settings are read-only, and leaves them", async () => {
    const t = await start();
    chmodSync(t.sandbox.write("agent/settings.json", "{}"), 0o444);
    expect(await t.run("save")).toBe("That did not work, and nothing changed.");
    expect([t.pi.notices.join(), t.sandbox.read("agent/settings.json")]).toEqual([
      expect.stringContaining("is read-only"),
      "{}",
    ]);
  });

  it("lists toolsets, sources and single tools with their cost", async () => {
    const t = await start();
    const listing = await t.run("list");
    for (const line of [
      /^Toolsets \(~[\d,]+ tokens per request\)/,
      /\[x] web +~\d+ tokens/,
      /\[ ] learn/,
      /\[-] notes/,
      /^ {2}\[x] bash +~\d+/m,
      /^ {2}\[ ] grep/m,
    ]) {
      expect(listing).toMatch(line);
    }
  });

  it("reports a cascade", async () => {
    const t = await start();
    expect(await t.run("enable learn")).toMatch(/^On: learn\./);
    expect(await t.run("Disable WEB")).toMatch(/^Off: web, learn\./);
    expect(await t.offered()).toEqual(["note_add"]);
  });

  it("switches single tools, and refuses a call to one", async () => {
    const t = await start();
    await t.run("disable bash, note_add");
    await t.run("enable tool:grep");
    await t.pi.session.reload();
    expect(await t.all()).toEqual(sorted("read", "edit", "write", "grep", "web_tool"));
    expect(await t.call({ tool: "bash", args: { command: "true" } })).toEqual([
      expect.stringContaining('The tool "bash" is off'),
    ]);
  });

  it.each(["prompt", "reload", "resume"])("gives a source back the tools that it had, after a %s", async (between) => {
    const t = await start();
    await t.run("disable builtin notes");
    if (between !== "reload") expect(await t.all()).toEqual(["web_tool"]);
    if (between === "reload") await t.pi.session.reload();
    if (between === "resume") await t.pi.resume();
    await t.run("enable builtin notes");
    expect(await t.all()).toEqual(sorted(BUILT_INS, "note_add", "web_tool"));
  });

  it("keeps the choices for single tools while their source goes off and on, or into focus", async () => {
    const t = await start();
    for (const args of ["disable write", "enable grep"]) await t.run(args);
    const cost = async () => /builtin +(~\S+)/.exec(await t.run("list"))[1];
    const before = await cost();
    await t.run("disable builtin");
    expect([await t.all(), await cost()]).toEqual([["note_add", "web_tool"], before]);
    await t.pi.resume();
    await t.run("enable builtin");
    expect(await t.all()).toEqual(sorted("read", "bash", "edit", "grep", "note_add", "web_tool"));
    await t.run("focus builtin");
    expect(await t.all()).toEqual(sorted("read", "bash", "edit", "grep"));
  });

  it("goes back to inclusion mode after a focus, and takes an id with a space", async () => {
    const t = await start({ specs: [spec("My Tools", ["mine"])] });
    t.api.appendEntry("toolset-resolution-mode", { mode: "inclusion" });
    await t.pi.session.reload();
    expect(await t.run("focus My Tools")).toMatch(/^On: My Tools/);
    expect(await t.run("focus off")).toContain("Off: My Tools");
  });

  it("switches on all of a source that never had any on", async () => {
    const t = await start({ tools: { idle: { defaultActive: false } } });
    expect(await t.run("enable owner")).toMatch(/^On: idle\./);
  });

  it("goes back to the defaults on reset, also after a resume", async () => {
    const t = await start();
    for (const args of ["disable bash web", "enable grep note_wipe", "focus notes"]) await t.run(args);
    await t.pi.prompt("go");
    await t.pi.resume();
    await t.run("reset");
    expect(await t.all()).toEqual(sorted(BUILT_INS, "note_add", "web_tool"));
  });

  it("gives back what a baseline from release 0.1.0 says was on", async () => {
    const t = await start();
    await t.run("disable write");
    await t.pi.prompt("go");
    t.api.appendEntry("toolset-baseline", { write: true });
    await t.pi.resume();
    await t.run("reset");
    expect(await t.all()).toEqual(sorted(BUILT_INS, "note_add", "web_tool"));
  });

  it("focuses on what is named, with its requirements and Pi's own tools, until focus off", async () => {
    const t = await start();
    await t.run("focus learn");
    await t.pi.session.reload();
    t.api.registerTool(tool("late"));
    expect(await t.all()).toEqual(sorted(BUILT_INS, "learn_tool", "web_tool"));
    await t.run("enable note_add");
    expect(await t.offered()).toEqual(["learn_tool", "note_add", "web_tool"]);
    await t.run("focus off");
    expect(await t.offered()).toEqual(["late", "note_add", "web_tool"]);
  });

  it("narrows Pi's own tools too when the focus names one", async () => {
    const t = await start();
    await t.run("focus read grep");
    expect(await t.all()).toEqual(["grep", "read"]);
    await t.run("focus off");
    expect(await t.all()).toEqual(sorted(BUILT_INS, "note_add", "web_tool"));
  });

  it.each([
    ["save", "agent/settings.json"],
    ["save project", "project/.pi/settings.json"],
  ])("%s makes the defaults of new sessions", async (args, file) => {
    const t = await start();
    for (const change of ["enable learn grep", "disable bash notes"]) await t.run(change);
    expect(await t.run(args)).toMatch(/^Saved 5 defaults.*On: web, learn, grep\. Off: bash, notes\./);
    expect(JSON.parse(t.sandbox.read(file)).toolsetDefaults["toolset-state:learn"]).toEqual({ enabled: true });
    await t.pi.runtime.newSession();
    expect(await t.all()).toEqual(sorted("read", "edit", "write", "grep", "learn_tool", "web_tool"));
  });

  it("saves neither to an untrusted project nor over a damaged file", async () => {
    const sandbox = useSandbox();
    sandbox.write("agent/settings.json", "{ oops");
    const t = await start({ sandbox, session: { trusted: false } });
    expect(await t.run("save project")).toContain("not trusted");
    expect(await t.run("save")).toBe("That did not work, and nothing changed.");
    expect([t.pi.notices.at(-1), sandbox.read("agent/settings.json")]).toEqual([
      expect.stringContaining("settings.json:1"),
      "{ oops",
    ]);
  });

  it("suggests the toolset whose id lacks only its prefix", async () => {
    const t = await start({ specs: [spec("vendor.search", ["vendor_search"])] });
    await t.run("disable search");
    expect(t.pi.notices).toEqual(['"search" is unknown. Did you mean "vendor.search"?']);
  });

  it("changes nothing for one unknown name, and keeps what was typed out of the transcript", async () => {
    const t = await start();
    expect(await t.run("disable bash lern")).not.toContain("lern");
    expect([t.pi.notices, t.pi.entries]).toEqual([['"lern" is unknown. Did you mean "learn"?'], []]);
    expect(await t.run("disable web_tool")).toContain("belongs to the toolset web");
    expect(await t.run("lisst")).toMatch(/^Usage/);
    expect(t.pi.model.requests).toEqual([]);
  });

  it("lists an unavailable toolset last in the picker", async () => {
    const offered = [];
    const ui = { select: async (_title, options) => void offered.push(...options) };
    const t = await start({
      specs: [spec("paid", undefined, { unavailable: () => "No." }), spec("web")],
      session: { ui },
    });
    await t.run("");
    expect(offered.filter((option) => /web|builtin|paid/.test(option)).join("\n")).toMatch(/web[^]*builtin[^]*paid.*$/);
  });

  it("can't get round an unavailable toolset", async () => {
    const paid = spec("paid", undefined, { unavailable: () => "Pick an xAI model." });
    const t = await start({ specs: [paid, spec("extra", undefined, { requires: ["paid"] })] });
    for (const args of ["enable paid grep", "focus paid", "enable extra"])
      expect(await t.run(args)).toBe("Nothing changed. The toolset paid is unavailable now.");
    expect(t.pi.notices).toEqual(Array(3).fill("Pick an xAI model."));
    expect([await t.offered(), t.pi.entries]).toEqual([["note_add"], []]);
  });

  it.each([
    ["", ["list", "enable", "disable", "on-demand", "focus", "reset", "save", "defaults", "profile", "help"]],
    ["dis", ["disable"]],
    ["enable lea", ["enable learn"]],
    ["disable web bas", ["disable web bash"]],
    ["save ", ["save project"]],
    ["disable web", undefined],
  ])("completes %j", async (typed, values) => {
    const t = await start();
    const items = await t.pi.session.extensionRunner.getCommand("toolsets").getArgumentCompletions(typed);
    expect(items?.map(({ value }) => value)).toEqual(values);
  });
});
