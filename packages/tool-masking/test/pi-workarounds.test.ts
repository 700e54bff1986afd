// What src/pi-workarounds/ counts on, in a Pi without the guard. A failure here means that Pi has changed.
import { createCodemodeExtension, createToolSearchExtension } from "@earendil-works/pi-coding-agent";
import { useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isAlive } from "../src/pi-workarounds/extension-state.ts";
import { correctResult } from "../src/pi-workarounds/search-and-script-results.ts";
import { createSystemMessageFinder, stripMasked } from "../src/pi-workarounds/strip-request.ts";
import { replaceUnrunResult } from "../src/pi-workarounds/unrun-calls.ts";
import { tool } from "./helpers.ts";

const MASKED = new Map([["get-page", "It is off."]]);

async function runBatch(calls, ...extensions) {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { defaultTools: ["+codemode", "+tool_search"] });
  const pi = await startSession(sandbox, {
    extensions: [createCodemodeExtension(), createToolSearchExtension(), ...extensions],
  });
  pi.model.script(calls.map((call) => (typeof call === "string" ? { tool: call } : call)));
  await pi.prompt("go");
  return pi;
}

it("extension-state: Pi's API throws after a failed load and after the session", async () => {
  const apis = [];
  const whileLoading = [];
  const sound = (api) => void (apis.push(api), whileLoading.push(isAlive(api)));
  const broken = (api) => void (apis.push(api), JSON.parse("{"));
  const pi = await startSession(useSandbox(), { extensions: [sound, broken] });
  expect(apis.map(isAlive)).toEqual([true, false]);
  await pi.session.reload();
  expect([isAlive(apis[0]), whileLoading]).toEqual([false, [true, true]]);
});

describe("pending-calls", () => {
  async function record(laterResult) {
    const log = [];
    const first = (api) => {
      for (const name of ["a", "b"]) api.registerTool(tool(name, log));
      api.on("tool_execution_start", ({ toolName }) => void log.push(`start ${toolName}`));
      api.on("tool_call", ({ toolName }) => ({
        get block() {
          log.push(`read ${toolName}`);
          return false;
        },
      }));
    };
    const later = (api) => api.on("tool_call", ({ toolName }) => (log.push(`gate ${toolName}`), laterResult));
    await runBatch(["a", "b"], first, later);
    return log.join(", ");
  }

  it("Pi reads block again after the last gate, and starts a batch in order after all its gates", async () => {
    expect(await record(undefined)).toBe("start a, read a, gate a, read a, start b, read b, gate b, read b, a, b");
  });

  it("a later result replaces ours, which is why blocking late is not enough", async () => {
    expect(await record({})).toBe("start a, read a, gate a, start b, read b, gate b, a, b");
  });
});

it("unrun-calls: the model reads the result as tool_execution_end left it", async () => {
  const seen = [];
  const pi = await runBatch(["missing"], (api) => {
    api.on("tool_call", () => void seen.push("tool_call"));
    api.on("tool_result", () => void seen.push("tool_result"));
    api.on("tool_execution_end", (event) => replaceUnrunResult(event, "Replaced."));
  });
  expect([pi.model.said("toolResult"), seen]).toEqual([["Replaced."], []]);
});

it("strip-request: a tool can be cut from the request's tool lists and its codemode section", async () => {
  const pi = await runBatch(["read"], (api) => {
    api.registerTool(tool("declared_tool", [], { promptSnippet: undefined }));
    for (const name of ["get-page", "kept"]) api.registerTool(tool(name, [], { exposure: "codemode" }));
    let requests = 0;
    api.on("context_with_system", ({ messages }) => {
      if (++requests === 2) stripMasked(messages, new Set(["get-page", "declared_tool"]));
    });
  });
  const mentions = ({ tools, systemPrompt }) => [
    tools.includes("declared_tool"),
    ...["get_page", "kept"].map((name) => systemPrompt.includes(name)),
  ];
  expect(pi.model.requests.map(mentions)).toEqual([
    [true, true, true],
    [false, false, true],
  ]);
});

it("search-and-script-results: tool_search lists what it loaded, and a script calls tools by a changed name", async () => {
  const calls = [
    { tool: "tool_search", args: { query: "page" } },
    { tool: "codemode", args: { code: "await tools.get_page({}); throw new Error('late');" } },
  ];
  const ran = [];
  const pi = await runBatch(calls, (api) => {
    for (const name of ["get-page", "other_page"]) api.registerTool(tool(name, ran, { exposure: "deferred" }));
    api.on("tool_result", (event) => correctResult(event, MASKED));
  });
  expect([ran, pi.model.said("toolResult")]).toEqual([
    ["get-page"],
    [
      expect.stringMatching(/^Loaded 1 tool\.\n- other_page: .*\nIt is off\.$/),
      expect.stringMatching(/late[^]*It is off\.$/),
    ],
  ]);
});

it("finds every system message, as a history grows, is compacted or moves to another branch", async () => {
  const added = fc.array(fc.constantFrom("system", "user"), { maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), fc.nat(2), added)), (requests) => {
      const find = createSystemMessageFinder();
      let messages = [];
      let time = 0;
      for (const [fromStart, fromEnd, roles] of requests) {
        const kept = messages.slice(fromStart, Math.max(0, messages.length - fromEnd));
        messages = [...kept, ...roles.map((role) => ({ role, timestamp: ++time }))];
        expect(find(messages)).toEqual(messages.filter(({ role }) => role === "system"));
      }
    }),
  );
});
