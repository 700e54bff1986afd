// What an extension that was written for pi-tool-masking counts on, and what docs/migrating.md says differs.
import { describe, expect, it } from "vitest";
import * as library from "../src/index.ts";
import { BUILT_INS, key, spec, tool, withToolsets } from "./helpers.ts";

const { defineToolset, TOOLSET_EVENTS, writeToolsetDefaults } = library;
const OFF = { defaultEnabled: false };

describe("events", () => {
  it("say changed at the start, unless a choice or an allowlist is stored", async () => {
    const t = await withToolsets([spec("a"), spec("b", undefined, OFF)]);
    const takeChanged = () =>
      t.events.splice(0).flatMap(({ kind, id, enabled }) => (kind === "changed" ? [[id, enabled]] : []));
    expect(takeChanged()).toEqual([
      ["a", true],
      ["b", false],
    ]);
    t.off("a");
    takeChanged();
    await t.pi.session.reload();
    expect(takeChanged()).toEqual([["b", false]]);
    library.setDefaultResolutionMode(t.api, "allowlist", ["b"]);
    takeChanged();
    await t.pi.session.reload();
    expect(takeChanged()).toEqual([]);
  });

  it("let a companion follow a toolset that starts off", async () => {
    const companion = (api) => {
      const toolset = defineToolset(api, spec("companion"));
      api.registerTool(tool("companion_tool"));
      api.events.on(TOOLSET_EVENTS.changed, ({ id, enabled }) => id === "a" && !enabled && toolset.disable(api));
    };
    const t = await withToolsets([spec("a", undefined, OFF)], { after: [companion] });
    expect(await t.offered()).toEqual([]);
  });

  it("leave out members that are not registered", async () => {
    const t = await withToolsets([spec("a", ["x", "y"], { emitMemberEvents: true })], { tools: { x: null } });
    t.events.length = 0;
    t.off("a");
    expect(t.events.map(({ member }) => member)).toEqual([undefined, "y"]);
  });
});

describe("a spec", () => {
  it("can't take another toolset's persistKey", async () => {
    const t = await withToolsets([spec("a")]);
    const twin = spec("b", undefined, { persistKey: key("a") });
    const message = /persistKey collision.*"b".*"toolset-state:a".*toolset "a"/;
    expect(() => defineToolset(t.api, twin)).toThrow(message);
    expect(() => library.applyToolsetEnabled(t.api, twin, true)).toThrow(message);
    expect(library.getRegisteredToolsets(t.api)).toHaveLength(1);
  });

  it("may have null in its optional fields", async () => {
    const fields = ["label", "description", "defaultEnabled", "requires", "emitMemberEvents", "unavailable"];
    const t = await withToolsets([spec("a", undefined, Object.fromEntries(fields.map((field) => [field, null])))]);
    expect([await t.offered(), t.pi.errors]).toEqual([["a_tool"], []]);
    t.off("a");
    expect(await t.offered()).toEqual([]);
  });

  it("governs a name that is added later, and gives one up when it is defined again", async () => {
    const growing = spec("a", undefined, OFF);
    const t = await withToolsets([growing, spec("b")], { tools: { extra: {} } });
    growing.names.add("extra").add("b_tool");
    await t.call("extra");
    expect([await t.offered(), t.ran]).toEqual([["b_tool"], []]);
    for (const name of ["extra", "b_tool"]) growing.names.delete(name);
    expect(await t.offered()).toEqual(["b_tool"]);
    defineToolset(t.api, growing);
    expect(await t.offered()).toEqual(["b_tool", "extra"]);
  });
});

describe("a toggle that changes nothing", () => {
  it("stores nothing, so the settings still count", async () => {
    const t = await withToolsets([
      spec("a"),
      spec("b", undefined, { ...OFF, requires: ["a"] }),
      spec("c", undefined, OFF),
    ]);
    t.on("a");
    t.off("c");
    t.on("b");
    expect(t.pi.entries).toEqual([[key("b"), { enabled: true }]]);
    writeToolsetDefaults({ [key("a")]: { enabled: false }, [key("c")]: { enabled: true } }, "global", t.api);
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["c_tool"]);
  });

  it("is stored and announced if it comes before the branch is read", async () => {
    const early = (api) =>
      api.on("session_start", ({ reason }) => {
        if (reason === "reload") library.getRegisteredToolsets(api)[0].toolset.enable(api);
      });
    const t = await withToolsets([spec("a")], { before: [early] });
    t.off("a");
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["a_tool"]);
    expect(t.events.findLast(({ kind }) => kind === "changed").enabled).toBe(true);
  });

  it("is stored if a restore would undo it", async () => {
    const t = await withToolsets([spec("a"), spec("b", undefined, OFF), spec("search", ["grep"])], {
      tools: { grep: null },
    });
    library.applyToolsetEnabled(t.api, spec("a"), false);
    writeToolsetDefaults({ [key("b")]: { enabled: true } }, "global", t.api);
    t.off("a");
    t.off("b");
    t.on("search");
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["grep"]);
  });
});

describe("defaults", () => {
  it("that are written switch off from the next prompt, and on from the next restore", async () => {
    const t = await withToolsets([spec("a"), spec("b", undefined, OFF), spec("chosen", undefined, OFF)]);
    t.on("chosen");
    const [on, off] = [{ enabled: true }, { enabled: false }];
    writeToolsetDefaults({ [key("a")]: off, [key("b")]: on, [key("chosen")]: off }, "global");
    expect(await t.offered()).toEqual(["chosen_tool"]);
    expect(t.events.at(-1)).toEqual({ kind: "changed", id: "a", enabled: false });
    await t.pi.session.reload();
    expect(await t.offered()).toEqual(["b_tool", "chosen_tool"]);
    library.clearToolsetDefaults("global");
    expect(await t.offered()).toEqual(["chosen_tool"]);
  });

  it("are parsed from settings, without what is invalid", () => {
    const toolsetDefaults = { a: { enabled: false, more: 1 }, b: { enabled: "no" }, c: null };
    expect(library.parseToolsetDefaults({ toolsetDefaults })).toEqual({ a: { enabled: false } });
    for (const settings of [null, [], {}, { toolsetDefaults: [{ enabled: true }] }]) {
      expect(library.parseToolsetDefaults(settings)).toEqual({});
    }
  });
});

it("a toolset is never on without what it requires, whatever switches it", async () => {
  const t = await withToolsets([spec("web"), spec("learn", undefined, { requires: ["web"] })]);
  library.applyToolsetEnabled(t.api, spec("web"), false);
  expect(t.active()).toEqual(BUILT_INS);
  library.applyToolsetEnabled(t.api, spec("web"), true);
  expect(await t.offered()).toEqual(["learn_tool", "web_tool"]);
  library.setDefaultResolutionMode(t.api, "allowlist", ["learn"]);
  expect(await t.offered()).toEqual([]);
});
