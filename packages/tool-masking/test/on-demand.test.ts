import { createCodemodeExtension, createToolSearchExtension } from "@earendil-works/pi-coding-agent";
import { useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import { defineToolset } from "../src/index.ts";
import toolsets from "../src/register.ts";
import { BUILT_INS, spec, tool, withToolsets } from "./helpers.ts";

const TRACKER = ["tracker_add", "tracker_list", "tracker_wipe"];
const load = (...names) => ({ tool: "load_tools", args: { names } });

async function start({ exposure, after = [], ...options } = {}) {
  const ran = [];
  const tracker = {
    name: "tracker",
    factory: (api) => TRACKER.forEach((name) => api.registerTool(tool(name, ran, { exposure }))),
  };
  const specs = [spec("web"), spec("learn", undefined, { requires: ["web"] })];
  const t = await withToolsets(specs, { before: [toolsets], after: [tracker, ...after], ...options });
  t.run = async (args) => (await t.pi.prompt(`/toolsets ${args}`), t.pi.displayed.at(-1));
  t.trackerRan = ran;
  /** All that the last request said about tools, in its whole history. */
  t.declarations = () => JSON.stringify(t.pi.model.last.messages.filter(({ role }) => role === "system"));
  return t;
}

describe("tools on demand", () => {
  it("are loaded and used in one run, and load_tools is there only while something is left", async () => {
    const t = await start();
    expect(await t.offered()).not.toContain("load_tools");
    expect(await t.run("on-demand tracker")).toMatch(/^On demand: tracker_add, tracker_list, tracker_wipe\./);
    expect(await t.call("tracker_add")).toEqual([expect.stringContaining("Call load_tools")]);
    expect(t.pi.model.last.tools).toEqual([...BUILT_INS, "web_tool", "learn_tool", "load_tools"]);
    expect(t.declarations()).toContain("- tracker (3 tools): tracker_add");
    t.pi.model.script([load("tracker"), load("tracker_add")], { tool: "tracker_add" });
    expect(await t.offered()).toEqual(["learn_tool", ...TRACKER, "web_tool"]);
    expect(t.pi.model.said("toolResult").slice(-2)).toEqual(["You have those already.", "tracker_add ran"]);
    expect([t.pi.model.last.systemPrompt, t.pi.errors]).toEqual([
      expect.stringContaining("snippet of tracker_add"),
      [],
    ]);
  });

  it("never list, load or run a tool that is off", async () => {
    const t = await start();
    await t.run("on-demand tracker builtin");
    await t.offered();
    for (const args of ["disable tracker_wipe web", "on-demand tracker tracker_*"]) await t.run(args);
    expect(await t.call(load("tracker_wipe", "web", "grep"))).toEqual([
      expect.stringMatching(/^Nothing can be loaded/),
    ]);
    expect(t.declarations()).not.toMatch(/tracker_wipe|- web \(/);
    await t.call(load("*"));
    expect(await t.call("tracker_wipe")).toEqual([expect.stringContaining("is off")]);
    expect([await t.offered(), t.trackerRan]).toEqual([["tracker_add", "tracker_list"], []]);
    await t.run("disable tracker_add");
    await t.run("enable tracker_list builtin");
    expect(await t.offered()).toEqual(["tracker_list"]);
  });

  it.each(["codemode", "deferred"])("with %s exposure are out of reach until loaded", async (exposure) => {
    const sandbox = useSandbox();
    sandbox.write("agent/settings.json", { defaultTools: ["+codemode", "+tool_search"] });
    const t = await start({ sandbox, exposure, after: [createCodemodeExtension(), createToolSearchExtension()] });
    for (const args of ["disable tracker_wipe", "on-demand tracker"]) await t.run(args);
    const script = (name) => ({ tool: "codemode", args: { code: `return await tools.${name}({})` } });
    const search = { tool: "tool_search", args: { query: "tracker" } };
    await t.call(script("tracker_add"), search);
    expect([t.trackerRan, t.pi.model.last.tools.filter((name) => TRACKER.includes(name))]).toEqual([[], []]);
    t.pi.model.script(load("tracker"), search, script("tracker_wipe"), script("tracker_add"), { tool: "tracker_list" });
    expect(await t.offered()).not.toContain("tracker_wipe");
    expect(t.trackerRan).toEqual(["tracker_add", "tracker_list"]);
  });

  it("follow the branch through reload, resume, compaction and /tree", async () => {
    const sandbox = useSandbox();
    sandbox.write("agent/settings.json", { compaction: { keepRecentTokens: 1 } });
    const t = await start({ sandbox });
    await t.run("on-demand tracker learn web");
    expect([await t.offered(), t.isOn("web")]).toEqual([["load_tools"], true]);
    const beforeLoading = t.branch().at(-1).id;
    await t.call(load("learn", "tracker_add"));
    for (const step of [
      () => t.pi.session.reload(),
      () => t.pi.resume(),
      () => t.pi.session.compact(),
      () => t.pi.resume(),
    ]) {
      await step();
      expect(await t.offered()).toEqual(["learn_tool", "load_tools", "tracker_add", "web_tool"]);
    }
    // What another extension switches is for that one to tell, since it may switch it again.
    t.pi.session.setActiveToolsByName([...t.pi.session.getActiveToolNames(), "grep"]);
    await t.pi.session.navigateTree(beforeLoading);
    expect(t.pi.notices).toEqual(["This branch has other tools. On demand: web, learn, tracker_add."]);
    expect(await t.offered()).toEqual(["load_tools"]);
    await t.run("reset");
    expect([await t.offered(), t.pi.errors]).toEqual([["learn_tool", ...TRACKER, "web_tool"], []]);
  });

  it("are saved as a default, unloaded, and come back on with enable", async () => {
    const t = await start();
    for (const args of ["on-demand tracker learn", "enable tracker_list"]) await t.run(args);
    await t.call(load("learn"));
    expect(await t.run("save")).toContain("On: web, tracker_list. On demand: learn, tracker.");
    await t.pi.runtime.newSession();
    expect(await t.offered()).toEqual(["load_tools", "tracker_list", "web_tool"]);
    expect(await t.run("list")).toMatch(/\[x] learn +on demand/);
    await t.run("enable tracker learn");
    expect([await t.offered(), t.pi.notices.filter((text) => text.includes("effect"))]).toEqual([
      ["learn_tool", ...TRACKER, "web_tool"],
      [],
    ]);
  });

  it.each([
    ["flags leave load_tools out", { session: { tools: ["tracker_add"] } }],
    ["another extension has its name", { tools: { load_tools: {} } }],
  ])("stay declared if %s", async (_why, options) => {
    const t = await start(options);
    expect(await t.run("on-demand tracker")).toContain("stay declared");
    expect(await t.offered()).toContain("tracker_add");
  });
});

describe("patterns", () => {
  it.each([
    [["disable tracker_*"], ["other_late"]],
    [["disable tracker_*", "save", "reset"], ["other_late"]],
    [["disable tracker_*", "profile save p", "reset", "profile p"], ["other_late"]],
    [["disable tracker_*", "focus owner"], ["other_late"]],
    [["disable *", "enable *_l*", "disable t*"], []],
    [
      ["disable tracker_*", "enable tracker_l*"],
      ["other_late", "tracker_late"],
    ],
    [
      ["disable tracker_*", "save", "enable tracker_*"],
      ["other_late", "tracker_late"],
    ],
    [
      ["disable tracker_*", "reset"],
      ["other_late", "tracker_late"],
    ],
    [["on-demand tracker_*"], ["other_late"]],
  ])("after %j, of the tools that come later only %j are offered", async (steps, expected) => {
    const t = await start({ tools: { mine: {} } });
    for (const step of steps) await t.run(step);
    for (const name of ["tracker_late", "other_late"]) t.api.registerTool(tool(name));
    expect((await t.offered()).filter((name) => name.endsWith("_late"))).toEqual(expected);
  });

  it("cover a later toolset, and give way to a name", async () => {
    const t = await start({ tools: { mine: {} } });
    await t.run("disable tracker_*");
    defineToolset(t.api, spec("late", ["tracker_late"]));
    t.api.registerTool(tool("tracker_late"));
    expect(await t.call("tracker_late")).toEqual([expect.stringContaining("is off")]);
    await t.run("enable late tracker");
    expect(await t.offered()).toEqual(expect.arrayContaining([...TRACKER, "tracker_late"]));
  });

  it("work wherever names do, and never split a toolset", async () => {
    const t = await start({ tools: { web_other: {} } });
    expect(await t.run("disable tracker_* learn_*")).toMatch(/^Off: learn, tracker_add, tracker_list, tracker_wipe\./);
    expect(await t.run("enable TRACKER_*i*")).toMatch(/^On: tracker_list, tracker_wipe\./);
    await t.run("focus web_*");
    expect(await t.offered()).toEqual(["web_other", "web_tool"]);
    for (const pattern of ["nothing_*", "!web_*", "\\web_*", "we?_*", "[w]eb_*", "web.*"])
      expect(await t.run(`disable ${pattern}`)).toMatch(/^Nothing changed\. There is no such/);
    const split = await withToolsets([spec("files", ["file_read", "file_wipe"])], { before: [toolsets] });
    await split.pi.prompt("/toolsets disable *_wipe");
    expect(split.pi.displayed).toEqual([expect.stringContaining("only some tools of the toolset files")]);
  });
});

describe("profiles", () => {
  it("are saved, used, completed, listed and deleted, and leave the defaults alone", async () => {
    const t = await start();
    for (const args of ["disable bash learn", "enable grep", "on-demand tracker"]) await t.run(args);
    expect(await t.run("profile save Work")).toMatch(/^Saved the profile Work/);
    for (const args of ["reset", "focus read web", "profile save review"]) await t.run(args);
    await t.pi.runtime.newSession();
    expect(await t.offered()).toEqual(["learn_tool", ...TRACKER, "web_tool"]);

    await t.run("profile review");
    t.api.registerTool(tool("late"));
    expect(await t.pi.offered()).toEqual(["read", "web_tool"]);
    await t.run("profile Work");
    await t.pi.resume();
    expect((await t.pi.offered()).sort()).toEqual(["edit", "grep", "load_tools", "read", "web_tool", "write"]);
    expect(await t.run("profile list")).toBe("Profiles: Work (in force), review.");
    const { getArgumentCompletions } = t.pi.session.extensionRunner.getCommand("toolsets");
    expect(await getArgumentCompletions("profile delete rev")).toMatchObject([{ value: "profile delete review" }]);
    await t.run("profile delete review");
    expect(await t.run("profile review")).toBe("Nothing changed. Profiles: Work (in force).");
    for (const name of ["list", "__proto__"]) expect(await t.run(`profile save ${name}`)).toMatch(/^Nothing was saved/);
    expect(Object.keys(JSON.parse(t.sandbox.read("agent/settings.json")))).toEqual(["toolsetProfiles"]);
  });

  it("are not used in part when damaged", async () => {
    const t = await start();
    t.sandbox.write("agent/settings.json", {
      toolsetProfiles: { a: { choices: { "toolset-tool:bash": { enabld: false } } } },
    });
    expect(await t.run("profile a")).toBe("That did not work, and nothing changed.");
    expect([t.pi.notices, t.pi.entries]).toEqual([[expect.stringMatching(/settings\.json:.*true or false/)], []]);
  });
});

describe("saved defaults", () => {
  it("take effect, are named, and can be cleared", async () => {
    const t = await start();
    await t.run("focus read grep");
    expect(await t.run("save")).toMatch(/On: read, grep\. Off: web, learn, bash/);
    expect(await t.run("focus off")).toContain("see /toolsets defaults");
    await t.pi.runtime.newSession();
    expect(await t.pi.offered()).toEqual(["read", "grep"]);
    expect(await t.run("defaults")).toMatch(/all projects\. On: read, grep\..*\n.*this project\. None\./);
    expect(await t.run("defaults clear")).toMatch(/^On: web, learn, bash.*Off: grep\. Cleared/);
    expect(await t.run("defaults clear project")).toBe("No defaults are saved for this project.");
    expect(await t.offered()).toEqual(["learn_tool", ...TRACKER, "web_tool"]);
  });
});
