// Today's build beside the released one, as when only some of a user's extensions are up to date.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run, Sandbox, useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { BUILT_INS, key, spec, tool } from "./helpers.ts";

const RELEASED = join(import.meta.dirname, "../../../e2e/released");
const tarballs = readdirSync(RELEASED).filter((name) => name.startsWith("pi-consort-tool-masking-"));

describe.each(tarballs)("beside %s", (tarball) => {
  const unpacked = new Sandbox();
  const builds = { old: join(unpacked.root, "package/dist"), new: join(import.meta.dirname, "../dist") };
  beforeAll(async () => {
    expect(await run("tar", ["-xzf", join(RELEASED, tarball), "-C", unpacked.root])).toMatchObject({ code: 0 });
  });
  afterAll(() => unpacked.dispose());

  /** Loads parts such as `old library` or `new command` in order. Each library declares a toolset named by its age. */
  async function load(parts, { late, extensions } = {}) {
    const sandbox = useSandbox();
    const [copies, ran, events] = [{}, [], []];
    vi.stubGlobal("useCopy", (age, api, library) => {
      const define = () => library.defineToolset(api, spec(age));
      api.registerTool(tool(`${age}_tool`, ran));
      copies[age] = { api, library, define, toolset: age === late ? undefined : define() };
    });
    const paths = parts.map((part) => {
      const [age, kind] = part.split(" ");
      if (kind === "command") return join(builds[age], "extension/index.ts");
      const source = `import * as library from "${pathToFileURL(join(builds[age], "library/index.js"))}";
        export default (pi) => { useCopy("${age}", pi, library); ${kind === "failure" ? "throw new Error('broken');" : ""} };`;
      return sandbox.write(`${age}.mjs`, source);
    });
    const listener = (api) => api.events.on("toolset:restored", ({ id }) => events.push(id));
    const pi = await startSession(sandbox, { paths, extensions: [listener, ...(extensions ?? [])] });
    const offered = async () => (await pi.offered()).filter((name) => !BUILT_INS.includes(name)).sort();
    return { sandbox, pi, copies, ran, events, offered };
  }

  async function expectRefused({ pi, ran }, id) {
    pi.model.script({ tool: `${id}_tool` });
    await pi.prompt("go");
    expect(pi.model.said("toolResult").at(-1)).toContain(`the toolset "${id}" is off`);
    expect([ran, pi.errors]).toEqual([[], []]);
  }

  it.each([
    [["old library", "new library"]],
    [["new library", "old library"]],
    [["old library", "new library", "new command"]],
    [["old command", "new library", "old library"]],
  ])("the libraries of %j share one session", async (parts) => {
    const t = await load(parts);
    expect(t.events.sort()).toEqual(["new", "old"]);
    for (const [age, other] of [
      ["old", "new"],
      ["new", "old"],
    ]) {
      const { api, library, toolset, define } = t.copies[age];
      expect(define()).toBe(toolset);
      const theirs = library.getRegisteredToolsets().find((entry) => entry.spec.id === other).toolset;
      theirs.disable(api);
      expect([await t.offered(), t.copies[other].toolset.isEnabled()]).toEqual([[`${age}_tool`], false]);
      await expectRefused(t, other);
      theirs.enable(api);
      library.setDefaultResolutionMode(api, "allowlist", [other]);
      expect([await t.offered(), t.copies[other].library.getActiveAllowlist()]).toEqual([[`${other}_tool`], [other]]);
      library.setDefaultResolutionMode(api, "exclusion");
      library.applyToolsetEnabled(api, spec(other), false);
      expect(await t.offered()).toEqual([`${age}_tool`]);
      library.applyToolsetEnabled(api, spec(other), true);
      library.clearAllToolsetEntries(api, t.pi.session.sessionManager.getBranch());
      expect(t.pi.entries.at(-1)).toEqual([key(other), null]);
      expect(library.writeToolsetDefaults({}, "project")).toBe(join(t.sandbox.cwd, ".pi/settings.json"));
    }
  });

  it.each([
    [["old command", "new library"], "new"],
    [["new library", "old command"], "new"],
    [["new command", "old library"], "old"],
    [["old library", "new command"], "old"],
    [["old command", "old library", "new command"], "old"],
    [["new library", "old command", "new command"], "new"],
  ])("each /toolsets of %j switches the other's toolset", async (parts, id) => {
    const t = await load(parts);
    for (const { name } of t.copies[id].api.getCommands()) {
      const command = async (args) => (await t.pi.prompt(`/${name} ${args}`), t.pi.displayed.at(-1));
      expect(await command(`disable ${id} builtin`)).toMatch(new RegExp(`^Off: ${id}, read`));
      await t.pi.session.reload();
      await expectRefused(t, id);
      expect(await command("list")).toContain(`[ ] ${id}`);
      await command(`focus ${id} read`);
      expect((await t.pi.offered()).sort()).toEqual([`${id}_tool`, "read"]);
      await command("focus off");
      await command("enable builtin");
      expect(await command("save")).toMatch(/^Saved/);
      await command("reset");
      expect(await t.pi.offered()).toEqual(expect.not.arrayContaining([`${id}_tool`]));
      await command(`enable ${id}`);
    }
    expect([await t.offered(), t.pi.errors]).toEqual([[`${id}_tool`], []]);
  });

  it.each([[["old library", "new command"]], [["new command", "old library"]]])(
    "with %j the old library's toolset can be on demand",
    async (parts) => {
      const t = await load(parts);
      await t.pi.prompt("/toolsets on-demand old");
      await t.pi.session.reload();
      expect([await t.offered(), t.copies.old.toolset.isEnabled()]).toEqual([["load_tools"], true]);
      t.copies.old.toolset.disable();
      expect(await t.offered()).toEqual([]);
      t.copies.old.toolset.enable();
      t.pi.model.script({ tool: "load_tools", args: { names: ["old"] } }, { tool: "old_tool" });
      expect([await t.offered(), t.ran, t.pi.errors]).toEqual([["old_tool"], ["old_tool"], []]);
    },
  );

  it.each(["old", "new"])("the %s library alone reads a tool on demand as on", async (age) => {
    const t = await load([`${age} library`]);
    t.copies[age].api.appendEntry(`toolset-on-demand:toolset:${age}`, { enabled: true });
    await t.pi.session.reload();
    expect([await t.offered(), t.pi.notices]).toEqual([[`${age}_tool`], []]);
  });

  it.each(["old", "new"])("the %s library may join after the session has started", async (late) => {
    const t = await load(["old library", "new library"], { late });
    const toolset = t.copies[late].define();
    expect([toolset.isEnabled(), t.copies[late].library.getRegisteredToolsets().length]).toEqual([true, 2]);
    toolset.disable();
    await expectRefused(t, late);
  });

  it.each([
    [["old library", "new failure"], "old"],
    [["old failure", "new library"], "new"],
    [["new failure", "old library"], "old"],
    [["new library", "old failure"], "new"],
  ])("of %j the one that loaded is still guarded", async (parts, id) => {
    const t = await load(parts);
    const { library, toolset } = t.copies[id];
    expect(t.pi.errors.splice(0)).toEqual([expect.stringContaining("broken")]);
    expect(library.getRegisteredToolsets().map((entry) => entry.spec.id)).toEqual([id]);
    toolset.disable();
    await expectRefused(t, id);
  });

  it.each([[["old library", "new library"]], [["new library", "old library"]]])(
    "with %j today's guard is in charge of a held call",
    async (parts) => {
      const gate = (api) => api.on("tool_call", () => t.copies.old.toolset.disable());
      const t = await load(parts, { extensions: [gate] });
      t.pi.model.script({ tool: "old_tool" });
      await t.pi.prompt("go");
      expect([t.ran, t.copies.old.toolset.isEnabled()]).toEqual([[], false]);
    },
  );
});
