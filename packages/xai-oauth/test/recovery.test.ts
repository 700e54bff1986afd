import { FakeXai, reply } from "@pi-consort/testkit/fake-xai";
import { responseTo, streamEvents } from "@pi-consort/testkit/fake-xai-responses";
import { expect, it } from "vitest";
import { XaiClient } from "../src/api/client.ts";
import { faultOf } from "../src/api/faults.ts";
import { refresh } from "../src/auth/server.ts";
import { credential, ENTRY, SEARCH, withTools, world } from "./helpers.ts";

const outage = reply(503, { error: "x" }, { "retry-after": "0" });
const reset = (response) => response.destroy();
const cutShort = (type, start) => (response) =>
  response.writeHead(200, { "content-type": type }).write(start, () => response.destroy());

/** A Pi whose `/refresh` fetches the catalog. */
async function withCatalog() {
  const place = await world();
  const refresher = place.sandbox.write(
    "refresh.mjs",
    `export default (pi) => pi.registerCommand("refresh", { handler: (_, ctx) => ctx.modelRegistry.refresh({ providers: ["xai-auth"], allowNetwork: true }) });`,
  );
  const pi = await place.start({ extensions: [ENTRY, refresher] });
  const models = async () =>
    (await pi.send({ type: "get_available_models" })).models.filter(({ provider }) => provider === "xai-auth");
  return { ...place, pi, models };
}

it("knows spent credit in each of xAI's wordings, and not where something else ran out", () => {
  const kinds = [
    [429, "You ran out of credits."],
    [403, "Your allowance ran out"],
    [403, "Your team has reached its monthly spending limit."],
    [429, "Grok Build usage limit reached"],
    [500, "The worker ran out of memory"],
  ].map(([status, error]) => faultOf(status, JSON.stringify({ error }), []).kind);
  expect(kinds).toEqual(["credit", "credit", "credit", "credit", "outage"]);
});

it("repeats a GET after a 5xx, a reset or a broken body, twice at most, unless xAI forbids it", async () => {
  const { fake } = await world();
  const requestsFor = async (...faults) => {
    fake.calls.length = 0;
    fake.overrides.push(...faults.map((fault) => ["/models", fault]));
    const asked = new XaiClient({ token: FakeXai.KEY }).json({ baseUrl: fake.apiUrl }, "/models");
    return [await asked.then(({ object }) => object).catch(({ kind }) => kind), fake.calls.length];
  };
  expect(await requestsFor(reset, outage)).toEqual(["list", 3]);
  expect(await requestsFor(cutShort("application/json", "{"))).toEqual(["list", 2]);
  expect(await requestsFor(outage, outage, outage)).toEqual(["outage", 3]);
  expect(await requestsFor(reply(503, {}, { "x-should-retry": "false" }))).toEqual(["outage", 1]);
});

it("repeats a refresh after a 5xx", async () => {
  const { fake } = await world();
  fake.overrides.push(["/token", outage]);
  const renewed = await refresh({ issuer: fake.url }, credential(), new AbortController().signal);
  expect(renewed.refresh).toBe("secret-refresh-2");
});

it("has Pi repeat a chat that failed before any output, but never sends a tool's request twice", async () => {
  const { sandbox, fake, start, chats, paid } = await world();
  sandbox.write("agent/settings.json", { retry: { baseDelayMs: 1 } });
  const pi = await start();
  await pi.prompt("/xai-tools enable web_search");
  const faults = [
    outage,
    reset,
    cutShort("text/event-stream", 'data: {"type":"response.created","response":{"id":"r"}}\n\n'),
    streamEvents({ status: "failed", output: [], error: { code: "server_error", message: "Overloaded" } }),
  ];
  for (const fault of faults) {
    fake.calls.length = 0;
    fake.overrides.push(["/responses", fault]);
    expect([(await pi.chat()).at(-1).stopReason, chats().length]).toEqual(["stop", 2]);
    fake.overrides.push(["tool", fault]);
    expect([(await pi.call(SEARCH))[0].isError, paid().length]).toEqual([true, 1]);
  }
});

it("has Pi compact after a 413, whoever sends it", async () => {
  const { sandbox, fake, start } = await world();
  sandbox.write("agent/settings.json", { compaction: { keepRecentTokens: 1 } });
  const pi = await start();
  await pi.chat();
  for (const body of ["<html>Request Entity Too Large</html>", { error: "Too big" }]) {
    const from = pi.frames.length;
    fake.overrides.push(["/responses", reply(413, body)]);
    expect((await pi.chat()).at(-1).stopReason).toBe("stop");
    expect(pi.frames.slice(from)).toContainEqual(
      expect.objectContaining({ type: "compaction_end", reason: "overflow" }),
    );
  }
});

it("refreshes once for a stale token that comes as a 403, in the chat and in a tool", async () => {
  const { pi, fake, callsTo } = await withTools("web_search");
  fake.tokens.clear();
  expect(await pi.chat()).toMatchObject([{ stopReason: "stop" }]);
  fake.overrides.push(["tool", reply(403, { error: "No. [WKE=unauthenticated:bad-credentials]" })]);
  expect(await pi.call(SEARCH)).toMatchObject([{ isError: false }]);
  expect(callsTo("/token")).toHaveLength(2);
});

it("refreshes once for a stale token on the catalog", async () => {
  const { pi, fake, models, callsTo, stored } = await withCatalog();
  fake.tokens.clear();
  await pi.prompt("/refresh");
  expect((await models()).map(({ id }) => id)).toContain("grok-5");
  expect([callsTo("/token").length, stored().refresh]).toEqual([1, "secret-refresh-2"]);
});

it("takes a new model's context, efforts, prices and aliases from the API's catalog", async () => {
  const { pi, models, start, chats, paid } = await withCatalog();
  await pi.prompt("/refresh");
  const longContext = { inputTokensAbove: 199_999, input: 6, output: 30, cacheRead: 0.75 };
  expect(await models()).toMatchObject([
    { id: "grok-4.7" },
    {
      id: "grok-5",
      contextWindow: 2_000_000,
      reasoning: true,
      thinkingLevelMap: { off: "none", low: "low", medium: null, high: "high" },
      cost: { input: 3, output: 15, cacheRead: 0.75, tiers: [longContext] },
    },
  ]);
  const byAlias = await start({ model: "xai-auth/grok-latest" });
  await byAlias.prompt("/xai-tools enable web_search");
  await byAlias.call(SEARCH);
  expect([chats().at(-1).body.model, paid().at(-1).body.model]).toEqual(["grok-5", "grok-5"]);
});

it("counts a chat at the cost that xAI states, or else at the list price", async () => {
  const { fake, start } = await world();
  const pi = await start();
  const costWith = async (ticks) => {
    const whole = responseTo({}, "Hi");
    fake.overrides.push([
      "/responses",
      streamEvents({ ...whole, usage: { ...whole.usage, cost_in_usd_ticks: ticks } }),
    ]);
    return (await pi.chat())[0].usage.cost.total;
  };
  expect([await costWith(5e9), await costWith(0)]).toEqual([0.5, expect.closeTo(0.00023, 8)]);
});

it.each([
  ["api", /refuses this client's version.*grok\.com.*does not affect them/],
  ["proxy", /refuses this client's version.*grok\.com.*"route": "api"/],
])("/xai-usage says what works on the route %s when the proxy's floor is above our version", async (route, text) => {
  const { fake, start } = await world({ config: { route } });
  fake.versionFloor = "1000.0.0";
  const pi = await start();
  await pi.prompt("/xai-usage");
  expect([pi.displayed.at(-1), fake.calls.length]).toEqual([expect.stringMatching(text), 1]);
});
