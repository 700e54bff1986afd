import { createCodemodeExtension } from "@earendil-works/pi-coding-agent";
import { CALL_STATUS_CHANNEL } from "@pi-consort/contracts";
import { useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import { spec, withToolsets } from "./helpers.ts";

const REFUSAL = expect.stringContaining('the toolset "web" is off');
const text = (said) => ({ content: [{ type: "text", text: said }], details: undefined });
const nextTask = () => new Promise((resolve) => setImmediate(resolve));

/** Another extension's gate, loaded `order` ours, runs `whileHeld` as it holds each call of the tool `holds`. */
async function withGate({ order = "after", holds = "fetch_page", result, whileHeld, more, tools }) {
  const statuses = [];
  const gate = (api) => {
    api.events.on(CALL_STATUS_CHANNEL, (event) => statuses.push(event));
    api.on("tool_call", async ({ toolName }) => {
      if (toolName !== holds) return result;
      await nextTask();
      (whileHeld ?? (() => t.off("web")))();
      await nextTask();
      return result;
    });
  };
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { defaultTools: ["+codemode"] });
  const caller = {
    execute: async (_id, _args, _signal, _update, ctx) => (await ctx.executeTool("fetch_page", {})).result,
  };
  const t = await withToolsets([spec("web", ["fetch_page"], more)], {
    sandbox,
    before: [createCodemodeExtension(), ...(order === "before" ? [gate] : [])],
    after: order === "after" ? [gate] : [],
    tools: { caller, other: {}, in_turn: { executionMode: "sequential" }, ...tools },
  });
  t.statuses = statuses;
  /** The results as the model reads them, in this run or the next. */
  t.results = async (...calls) => {
    await t.call(...calls);
    await t.pi.prompt("go on");
    return t.pi.model.said("toolResult");
  };
  return t;
}

describe.each([
  ["before", undefined],
  ["after", undefined],
  ["after", { block: false }],
])("a tool that goes off while a gate holds a call, when the gate loaded %s and returns %j,", (order, result) => {
  it.each([
    ["alone", ["fetch_page"], "fetch_page"],
    ["in a sequential batch", ["in_turn", "fetch_page"], "fetch_page"],
    ["first in a parallel batch", ["fetch_page", "other"], "fetch_page"],
    ["last in a parallel batch", ["other", "fetch_page"], "fetch_page"],
    ["while the gate holds the next call", ["fetch_page", "other"], "other"],
  ])("does not run %s", async (_name, calls, holds) => {
    const t = await withGate({ order, result, holds });
    const results = await t.results(...calls);
    expect(t.ran).not.toContain("fetch_page");
    expect(results[calls.indexOf("fetch_page")]).toEqual(REFUSAL);
    const { message } = t.branch().find((entry) => entry.message?.toolName === "fetch_page");
    expect([t.statuses, t.pi.errors]).toEqual([[{ toolCallId: message.toolCallId, status: "denied" }], []]);
  });

  it.each([["caller"], [{ tool: "codemode", args: { code: "return await tools.fetch_page({});" } }]])(
    "does not run inside %j",
    async (call) => {
      const t = await withGate({ order, result });
      await t.results(call);
      expect([t.ran, t.statuses]).toEqual([[], [{ toolCallId: expect.stringMatching(/\/1$/), status: "denied" }]]);
    },
  );
});

describe("a held call", () => {
  it("is refused, and the run goes on, if its toolset became unavailable", async () => {
    let reason;
    const t = await withGate({ more: { unavailable: () => reason }, whileHeld: () => (reason = "Sign in first.") });
    expect([await t.call("other", "fetch_page"), t.ran]).toEqual([["other ran", REFUSAL], ["other"]]);
  });

  it("runs if another tool goes off", async () => {
    const t = await withGate({ holds: "other" });
    expect([await t.call("other"), t.statuses]).toEqual([["other ran"], []]);
  });
});

it.each(["fetch_page", "caller"])("a call through %s that already runs may switch its own tool off", async (call) => {
  const execute = async () => (t.off("web"), await nextTask(), text("done"));
  const t = await withGate({ whileHeld: () => undefined, tools: { fetch_page: { execute } } });
  expect([await t.call(call), t.statuses]).toEqual([["done"], []]);
});

it("a call to a tool that was off all along reads as denied", async () => {
  const t = await withGate({ more: { defaultEnabled: false } });
  expect([await t.call("fetch_page"), t.statuses]).toMatchObject([[REFUSAL], [{ status: "denied" }]]);
});
