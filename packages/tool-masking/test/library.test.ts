import { useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import { describe, expect, it } from "vitest";
import * as library from "../src/index.ts";
import { BUILT_INS, key, spec, tool, withToolsets } from "./helpers.ts";

const { defineToolset, getRegisteredToolsets, setDefaultResolutionMode, TOOLSET_EVENTS } = library;
const chain = () => [
  spec("web"),
  spec("learn", undefined, { requires: ["web"] }),
  spec("quiz", undefined, { requires: ["learn"] }),
];

describe("defineToolset", () => {
  it("is on by default, and off if the spec says so", async () => {
    const t = await withToolsets([spec("a"), spec("b", undefined, { defaultEnabled: false })]);
    expect(await t.offered()).toEqual(["a_tool"]);
    expect([t.isOn("a"), t.isOn("b")]).toEqual([true, false]);
    expect(t.pi.entries).toEqual([]);
  });

  it("registers no command", async () => {
    const t = await withToolsets([spec("a")]);
    expect(t.api.getCommands()).toEqual([]);
  });

  it("returns the same handle for the same id, and follows a changed spec", async () => {
    const t = await withToolsets([spec("a")], { tools: { extra: {} } });
    t.off("a");
    expect(defineToolset(t.api, spec("a"))).toBe(t.sets.a);
    defineToolset(t.api, spec("a", ["extra"]));
    expect(await t.offered()).toEqual(["a_tool"]);
    expect(getRegisteredToolsets()).toEqual([{ spec: spec("a", ["extra"]), toolset: t.sets.a }]);
  });

  it("throws on an overlap while extensions load, and forgets the extension that failed", async () => {
    const rival = (api) => [spec("fine"), spec("rival", ["a_tool"])].forEach((one) => defineToolset(api, one));
    const t = await withToolsets([spec("a")], { after: [rival] });
    expect(t.pi.errors).toEqual([
      expect.stringMatching(/name overlap.*"rival"[^]*tool "a_tool" already claimed by toolset "a"/),
    ]);
    expect(getRegisteredToolsets(t.api).map((entry) => entry.spec.id)).toEqual(["a"]);
  });

  it("names the tool's origin in a later overlap", async () => {
    const t = await withToolsets([spec("a")]);
    expect(() => defineToolset(t.api, spec("late", ["a_tool"]))).toThrow(/registered from .*owner/);
  });

  it("keeps guarding when the first extension to use the library fails to load", async () => {
    const broken = (api) => {
      defineToolset(api, spec("gone"));
      throw new Error("broken");
    };
    const t = await withToolsets([spec("a", undefined, { defaultEnabled: false })], { before: [broken] });
    expect(await t.offered()).toEqual([]);
  });

  it.each([
    [{ id: "" }, /needs an id/],
    [{ names: "a_tool" }, /names must be a Set/],
    [{ persistKey: undefined }, /persistKey must be/],
    [{ persistKey: "toolset-resolution-mode" }, /persistKey must be/],
    [{ label: 42 }, /label must be text/],
    [{ requires: "web" }, /requires must be a list/],
    [{ defaultEnabled: "no" }, /defaultEnabled must be true or false/],
  ])("names what is wrong with %j", async (wrong, message) => {
    const t = await withToolsets([]);
    expect(() => defineToolset(t.api, { ...spec("a"), ...wrong })).toThrow(message);
  });

  it("gives a toolset that is defined late its stored choice", async () => {
    const t = await withToolsets([spec("a")], { tools: { late_tool: {} } });
    t.api.appendEntry(key("late"), { enabled: false });
    await t.pi.session.reload();
    defineToolset(t.api, spec("late"));
    expect(t.events.at(-1)).toEqual({ kind: "restored", id: "late", enabled: false });
    expect(await t.offered()).toEqual(["a_tool"]);
  });
});

describe("toggles", () => {
  it("store { enabled } under the persistKey, and survive reload, resume and fork", async () => {
    const t = await withToolsets([spec("a"), spec("b", undefined, { defaultEnabled: false })]);
    await t.pi.prompt("first");
    t.off("a");
    t.on("b");
    expect(t.pi.entries).toEqual([
      [key("a"), { enabled: false }],
      [key("b"), { enabled: true }],
    ]);
    for (const move of [
      () => t.pi.resume(),
      () => t.pi.session.reload(),
      () => t.pi.runtime.fork(t.branch().at(-1).id, { position: "at" }),
    ]) {
      await move();
      expect(await t.offered()).toEqual(["b_tool"]);
    }
    await t.pi.runtime.newSession();
    expect(await t.offered()).toEqual(["a_tool"]);
  });

  it("follow the branch", async () => {
    const t = await withToolsets([spec("a")]);
    await t.pi.prompt("first");
    const whileOn = t.branch().at(-1).id;
    t.off("a");
    await t.pi.prompt("second");
    const whileOff = t.branch().at(-1).id;
    await t.pi.session.navigateTree(whileOn);
    expect(await t.offered()).toEqual(["a_tool"]);
    await t.pi.session.navigateTree(whileOff);
    expect(await t.offered()).toEqual([]);
  });

  it("leave other extensions' tools on, and built-ins that were off, off", async () => {
    const t = await withToolsets([spec("a")], { after: [(api) => api.registerTool(tool("other"))] });
    t.off("a");
    expect((await t.pi.offered()).sort()).toEqual([...BUILT_INS, "other"].sort());
    t.on("a");
    expect((await t.pi.offered()).sort()).toEqual([...BUILT_INS, "a_tool", "other"].sort());
  });

  it("do not hold a member on against another extension, but enable brings it back", async () => {
    const t = await withToolsets([spec("a")]);
    t.api.setActiveTools(BUILT_INS);
    expect([await t.offered(), t.isOn("a")]).toEqual([[], false]);
    t.on("a");
    expect(await t.offered()).toEqual(["a_tool"]);
    expect(t.events.at(-1)).toEqual({ kind: "changed", id: "a", enabled: true });
  });

  it("are stored when no member is registered yet", async () => {
    const t = await withToolsets([spec("a", undefined, { defaultEnabled: false })], { tools: { a_tool: null } });
    t.on("a");
    expect(t.pi.entries).toEqual([[key("a"), { enabled: true }]]);
    t.api.registerTool(tool("a_tool", [], { defaultActive: false }));
    expect(await t.offered()).toEqual(["a_tool"]);
  });

  it("cascade: off to dependents, on to dependencies", async () => {
    const t = await withToolsets(chain());
    t.off("web");
    expect(await t.offered()).toEqual([]);
    t.on("learn");
    expect(await t.offered()).toEqual(["learn_tool", "web_tool"]);
  });

  it("keep a toolset off while what it requires is off by default", async () => {
    const t = await withToolsets([spec("web", undefined, { defaultEnabled: false }), chain()[1]]);
    expect(await t.offered()).toEqual([]);
  });

  it.each([
    ["enable", ["ok", "b"], /cycle: a → b → a/],
    ["disable", ["b"], /cycle: a → b → a/],
    ["enable", ["ok", "missing"], /"a" requires the unknown toolset "missing"/],
  ])("%s with requires %j throws before anything changes", async (verb, requires, message) => {
    const t = await withToolsets([
      spec("ok", undefined, { defaultEnabled: false }),
      spec("a", undefined, { requires }),
      spec("b", undefined, { requires: ["a"] }),
    ]);
    const state = () => structuredClone([t.active(), t.events, t.pi.entries]);
    const before = state();
    expect(() => t.sets.a[verb](t.api)).toThrow(message);
    expect(state()).toEqual(before);
  });
});

describe("events", () => {
  it("say restored on every restore, and changed on a change or for a default", async () => {
    const t = await withToolsets([spec("a")]);
    t.on("a");
    t.off("a");
    t.off("a");
    await t.pi.session.reload();
    expect(TOOLSET_EVENTS).toEqual({ changed: "toolset:changed", restored: "toolset:restored" });
    expect(t.events).toEqual([
      { kind: "restored", id: "a", enabled: true },
      { kind: "changed", id: "a", enabled: true },
      { kind: "changed", id: "a", enabled: false },
      { kind: "restored", id: "a", enabled: false },
    ]);
  });

  it("come once per member too, if asked", async () => {
    const t = await withToolsets([spec("a", ["x", "y"], { emitMemberEvents: true })]);
    t.events.length = 0;
    t.off("a");
    expect(t.events.map((event) => event.member)).toEqual([undefined, "x", "y"]);
  });

  it("fire when the whole cascade is applied and stored", async () => {
    const t = await withToolsets(chain());
    const seen = [];
    t.api.events.on(TOOLSET_EVENTS.changed, () => seen.push([t.active(), t.pi.entries.length]));
    t.off("web");
    expect(seen).toEqual(Array(3).fill([BUILT_INS, 3]));
  });

  it("stay in order when a listener toggles", async () => {
    const t = await withToolsets(chain());
    t.api.events.on(TOOLSET_EVENTS.changed, ({ id, enabled }) => id === "web" && !enabled && t.on("quiz"));
    t.off("web");
    expect(Object.fromEntries(t.events.map(({ id, enabled }) => [id, enabled]))).toEqual({
      web: true,
      learn: true,
      quiz: true,
    });
  });
});

describe("resolution modes", () => {
  it("inclusion keeps toolsets with no choice off from the next restore", async () => {
    const t = await withToolsets([spec("a"), spec("b")]);
    expect(library.getDefaultResolutionMode()).toBe("exclusion");
    setDefaultResolutionMode(t.api, "inclusion");
    t.on("a");
    await t.pi.session.reload();
    expect(t.pi.entries[0]).toEqual(["toolset-resolution-mode", { mode: "inclusion" }]);
    expect([library.getDefaultResolutionMode(), await t.offered()]).toEqual(["inclusion", ["a_tool"]]);
  });

  it("an allowlist outranks choices, covers later toolsets, and gives the choices back", async () => {
    const t = await withToolsets([spec("a"), spec("b")], { tools: { late_tool: {} } });
    t.off("a");
    t.on("b");
    setDefaultResolutionMode(t.api, "allowlist", ["a"]);
    expect(t.pi.entries.at(-1)).toEqual(["toolset-resolution-mode", { mode: "allowlist", allowlist: ["a"] }]);
    await t.pi.session.reload();
    defineToolset(t.api, spec("late"));
    expect([library.getActiveAllowlist(), await t.offered()]).toEqual([["a"], ["a_tool"]]);
    setDefaultResolutionMode(t.api, "exclusion");
    expect([library.getActiveAllowlist(), await t.offered()]).toEqual([undefined, ["b_tool", "late_tool"]]);
  });

  it("a toggle under an allowlist changes the list", async () => {
    const t = await withToolsets([spec("a"), spec("b")]);
    setDefaultResolutionMode(t.api, "allowlist", ["a"]);
    t.on("b");
    t.off("a");
    await t.pi.session.reload();
    expect([library.getActiveAllowlist(t.api), await t.offered()]).toEqual([["b"], ["b_tool"]]);
  });

  it.each([[["allowlist", []]], [["allowlist"]], [["focus"]]])("refuses %j", async (args) => {
    const t = await withToolsets([spec("a")]);
    expect(() => setDefaultResolutionMode(t.api, ...args)).toThrow(TypeError);
    expect(t.pi.entries).toEqual([]);
  });
});

describe("entries", () => {
  it("applyToolsetEnabled applies and emits, and stores nothing", async () => {
    const t = await withToolsets([spec("a")]);
    library.applyToolsetEnabled(t.api, spec("a"), false);
    expect([await t.offered(), t.pi.entries]).toEqual([[], []]);
    expect(t.events.at(-1)).toEqual({ kind: "changed", id: "a", enabled: false });
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["a_tool"]);
  });

  it("clearing appends null only where the last entry is a choice", async () => {
    const t = await withToolsets([spec("a"), spec("b"), spec("c")]);
    t.off("a");
    t.off("b");
    library.clearToolsetEntry(t.api, key("a"), t.branch());
    library.clearAllToolsetEntries(t.api, t.branch());
    expect(t.pi.entries.slice(2)).toEqual([
      [key("a"), null],
      [key("b"), null],
    ]);
    expect(library.lastCustomEntry(t.branch(), key("a"))).toMatchObject({ data: null });
    expect(library.lastCustomEntry(t.branch(), key("c"))).toBeUndefined();
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["a_tool", "b_tool", "c_tool"]);
  });

  it.each([
    [key("a"), { enabled: "true" }],
    [key("a"), "on"],
    [key("a"), undefined],
    ["toolset-resolution-mode", { mode: "alowlist" }],
    ["toolset-resolution-mode", { mode: "allowlist", allowlist: "a" }],
  ])("a damaged %s, %j, is reported and switches nothing on", async (type, data) => {
    const t = await withToolsets([spec("a")]);
    t.api.appendEntry(type, data);
    await t.pi.session.reload();
    expect([await t.offered(), t.pi.notices]).toEqual([
      [],
      [expect.stringContaining(`damaged toolset entry (${type})`)],
    ]);
    t.on("a");
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["a_tool"]);
  });
});

describe("unavailable", () => {
  it("masks the toolset and its dependents, and keeps the choice for later", async () => {
    let reason;
    const t = await withToolsets([spec("web", undefined, { unavailable: () => reason }), chain()[1]]);
    reason = "Sign in first.";
    expect(await t.call("web_tool")).toEqual([expect.stringContaining('the toolset "web" is off. Sign in first.')]);
    expect(await t.offered()).toEqual([]);
    expect(() => t.on("web")).toThrow("Sign in first.");
    expect(() => t.on("learn")).toThrow("Sign in first.");
    reason = undefined;
    expect([await t.offered(), t.pi.entries]).toEqual([["learn_tool", "web_tool"], []]);
    expect(t.events.filter(({ id, kind }) => id === "web" && kind === "changed").map(({ enabled }) => enabled)).toEqual(
      [true, false, true],
    );
  });

  it("counts a throw as a reason", async () => {
    const t = await withToolsets([spec("a", undefined, { unavailable: () => JSON.parse("{") })]);
    expect([await t.offered(), t.pi.errors]).toEqual([[], []]);
    expect(() => t.on("a")).toThrow(/unavailable\(\) failed/);
  });
});

describe("sessions", () => {
  it("two in one process don't affect each other", async () => {
    const one = await withToolsets([spec("a")]);
    const two = await withToolsets([spec("a"), spec("b")]);
    one.off("a");
    setDefaultResolutionMode(one.api, "inclusion");
    expect([await one.offered(), await two.offered()]).toEqual([[], ["a_tool", "b_tool"]]);
    expect([one, two].map(({ api }) => getRegisteredToolsets(api).length)).toEqual([1, 2]);
    expect([one, two].map(({ api }) => library.getDefaultResolutionMode(api))).toEqual(["inclusion", "exclusion"]);
    await one.pi.prompt("go");
    expect(getRegisteredToolsets()).toHaveLength(1);
  });

  it("separately loaded copies share one registry", async () => {
    const sandbox = useSandbox();
    const from = `from ${JSON.stringify(`${import.meta.dirname}/../src/index.ts`)};`;
    const owner = sandbox.write(
      "owner.ts",
      `import { defineToolset } ${from}
       export default (pi) => { defineToolset(pi, { id: "shell", names: new Set(["bash"]), persistKey: "k" }); };`,
    );
    const manager = sandbox.write(
      "manager.ts",
      `import { getRegisteredToolsets } ${from}
       export default (pi) => pi.registerCommand("all-off", {
         handler: async () => getRegisteredToolsets().forEach(({ toolset }) => toolset.disable(pi)) });`,
    );
    const pi = await startSession(sandbox, { paths: [manager, owner] });
    await pi.prompt("/all-off");
    expect([await pi.offered(), pi.errors]).toEqual([["read", "edit", "write"], []]);
  });

  it("restores with one read of the branch and one setActiveTools, and guards with neither", async () => {
    const t = await withToolsets(["a", "b", "c"].map((id) => spec(id, undefined, { defaultEnabled: false })));
    const { session } = t.pi;
    const calls = [];
    for (const [object, method] of [
      [session, "setActiveToolsByName"],
      [session.sessionManager, "getBranch"],
    ]) {
      const original = object[method].bind(object);
      object[method] = (...args) => (calls.push(method), original(...args));
    }
    t.api.setActiveTools(["a_tool", "b_tool", "c_tool"]);
    calls.length = 0;
    await session.extensionRunner.emit({ type: "session_tree" });
    await session.extensionRunner.emit({ type: "turn_start" });
    await session.extensionRunner.emitContext([]);
    expect([calls, t.active()]).toEqual([["getBranch", "setActiveToolsByName"], []]);
  });
});
