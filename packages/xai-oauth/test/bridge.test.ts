import { join } from "node:path";
import { addTarball, startTerminal } from "@pi-consort/testkit";
import { FakeXai } from "@pi-consort/testkit/fake-xai";
import { XAI_TOOLS_MENU_CHANNEL } from "../dist/library/library.js";
import { expect, it } from "vitest";
import { ENTRY, SEARCH, world } from "./helpers.ts";

const MASKING = join(import.meta.dirname, "../../tool-masking/dist/extension/index.ts");

/** `/emit JSON` sends a request. Its context has only ui.notify, unless it says "full". */
async function bridge(model) {
  const place = await world();
  const emitter = place.sandbox.write(
    "emitter.mjs",
    `export default (pi) => pi.registerCommand("emit", { handler: async (json, ctx) => {
      const request = JSON.parse(json);
      const bare = { ui: { notify: (text) => ctx.ui.notify("shown " + text) } };
      pi.events.emit("${XAI_TOOLS_MENU_CHANNEL}", {
        done: (result) => ctx.ui.notify("done " + JSON.stringify(result)), ...request,
        ctx: request.ctx === "full" ? ctx : "ctx" in request ? request.ctx : bare });
    } });`,
  );
  const pi = await place.start({ model, extensions: [ENTRY, emitter] });
  const emit = async (request) => {
    const from = pi.notices.length;
    await pi.prompt(`/emit ${JSON.stringify(request)}`);
    const said = (kind) =>
      pi.notices.slice(from).flatMap((line) => (line.startsWith(kind) ? [line.slice(kind.length)] : []));
    return { done: said("done ").map((json) => JSON.parse(json)), shown: said("shown ") };
  };
  return { ...place, pi, emit };
}
const refused = (why) => ({ done: [{ ok: false, error: expect.stringMatching(why) }], shown: [] });
const worked = (what) => ({ done: [{ ok: true }], shown: [expect.stringMatching(what)] });

it("enables, reports and disables with only ui.notify, whatever the case and spaces, and answers once", async () => {
  const { pi, emit } = await bridge();
  expect(XAI_TOOLS_MENU_CHANNEL).toBe("pi-clickable-menu:xai-tools");
  expect(await emit({ action: " Enable ", tool: " WEB_search " })).toEqual(worked(/web_search is on/));
  expect(await pi.offered()).toEqual(["xai_web_search"]);
  expect(await emit({ action: "STATUS", tool: 5 })).toEqual(worked(/public API[^]*\[x] web_search/));
  expect(await emit({ action: "disable", tool: "xai_grok_web_search" })).toEqual(worked(/is off/));
  expect(await pi.offered()).toEqual([]);
});

it("refuses a malformed request before it acts, shows nothing itself, and ignores one without done", async () => {
  const { pi, emit } = await bridge();
  for (const action of ["toggle", "", 5, null])
    expect(await emit({ action, tool: "web_search" })).toEqual(refused(/action/));
  for (const tool of [undefined, " ", ["web_search"], "nope"])
    expect(await emit({ action: "enable", tool })).toEqual(refused(/tool/));
  for (const ctx of [null, {}, { ui: {} }])
    expect(await emit({ action: "enable", tool: "web_search", ctx })).toEqual(refused(/ui.notify/));
  expect(await emit({ action: "enable", tool: "web_search", done: "no" })).toEqual({ done: [], shown: [] });
  expect([await pi.offered(), pi.errors, pi.stderr]).toEqual([[], [], ""]);
});

it("opens by default, and answers before the picker closes and not again", async () => {
  const { pi, emit } = await bridge();
  const choice = Promise.withResolvers();
  pi.onDialog = ({ options }) => (pi.dialogs.length === 1 ? choice.promise.then(() => options[0]) : "Done");
  expect((await emit({})).done).toEqual([{ ok: true }]);
  choice.resolve();
  await expect.poll(() => pi.dialogs[1]?.options[0]).toMatch(/^\[x] xAI web search \(\$0.005/);
  expect(await pi.offered()).toEqual(["xai_web_search"]);
  expect(pi.notices.filter((line) => line.startsWith("done"))).toHaveLength(1);
});

it("refuses open and enable under another vendor's model", async () => {
  const { emit } = await bridge("scripted/one");
  expect(await emit({ ctx: "full" })).toEqual(refused(/xAI model must be active/));
  expect(await emit({ action: "enable", tool: "web_search" })).toEqual(refused(/xAI model must be active/));
  expect(await emit({ action: "disable", tool: "web_search" })).toEqual(worked(/is off/));
});

it("offers a tool to Grok alone, for the session, and /toolsets can't get round that", async () => {
  const { start, fake, paid } = await world();
  const extensions = [MASKING, ENTRY];
  const pi = await start({ model: "scripted/one", extensions });
  await pi.prompt("/toolsets enable xai.web_search");
  expect([...pi.displayed, ...pi.notices].join()).toMatch(/xAI model must be active/);
  expect(fake.calls).toEqual([]);
  await pi.send({ type: "set_model", provider: "xai-auth", modelId: "grok-4.7" });
  expect(await pi.offered()).toEqual([]);
  await pi.prompt("/xai-tools enable xai.web_search");
  expect(await pi.offered()).toEqual(["xai_web_search"]);
  await pi.send({ type: "set_model", provider: "scripted", modelId: "one" });
  pi.model.script(SEARCH, "Over.");
  await pi.prompt("go");
  expect([pi.model.requests.flatMap(({ tools }) => tools).filter((name) => /xai/.test(name)), paid()]).toEqual([
    [],
    [],
  ]);
  await pi.stop();
  const resumed = await start({ extensions, args: ["--continue"] });
  expect(await resumed.offered()).toEqual(["xai_web_search"]);
  await resumed.send({ type: "new_session" });
  expect(await resumed.offered()).toEqual([]);
});

it("from tarballs, with only Pi's own xai provider: a click in the menu, a call, and a cited answer", async () => {
  const { sandbox, fake, paid } = await world({ auth: { xai: { type: "api_key", key: FakeXai.KEY } } });
  const item = (id, label, action, tool) => ({ id, label, action: { type: "xai_tool", action, tool } });
  sandbox.write("agent/clickable-menu.json", {
    items: [
      item("on", "Search on", "enable", "web_search"),
      item("bad", "Bad tool", "enable", "nope"),
      item("pick", "Pick tools", "open"),
    ],
  });
  for (const name of ["clickable-menu", "xai-oauth", "tool-display"]) await addTarball(sandbox, name);
  const pi = await startTerminal(sandbox, { args: ["--model", "xai/grok-4.7"], rows: 50 });
  const choose = async (label) => {
    pi.submit("/menu");
    await pi.click(label);
  };
  await choose("Bad tool");
  await pi.see("Name an xAI tool");
  expect(pi.screen.match(/Name an xAI tool/g)).toHaveLength(1);
  await choose("Search on");
  await pi.see("web_search is on");
  fake.chat.push(SEARCH, "Over.");
  pi.submit("Why are there tides?");
  await pi.see(/✓ web search tides[^]*Over\./);
  expect(fake.calls[0].body.tools.map(({ name }) => name)).toContain("xai_web_search");
  expect(JSON.stringify(fake.calls.at(-1).body.input)).toContain("Sources:\\n- https://example.org/tides");
  expect(paid()[0].headers.authorization).toBe(`Bearer ${FakeXai.KEY}`);
  await choose("Pick tools");
  await pi.click("[ ] xAI video");
  await pi.see(/\[x] xAI video +\$0.08/);
  pi.press("escape");
  await pi.seeGo("xAI video");
  pi.type("/xai-tools enable xai_c");
  await pi.see("xai_code_execution");
});
