import { readFileSync } from "node:fs";
import { jsonSchemaText } from "@pi-consort/testkit";
import { FakeXai, reply } from "@pi-consort/testkit/fake-xai";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { faultOf } from "../src/api/faults.ts";
import { XaiConfigSchema } from "../src/config.ts";
import { parseCatalog } from "../src/provider/catalog.ts";
import { CLIENT } from "../src/settings.ts";
import { COLUMNS, parseBilling } from "../src/usage/billing.ts";
import { refreshFooter } from "../src/usage/command.ts";
import { usageCsv, usageReport } from "../src/usage/views.ts";
import { credential, ENTRY, SEARCH, withTools, world } from "./helpers.ts";

it("ships the schema that it validates with (update it with vitest -u)", async () => {
  await expect(jsonSchemaText(XaiConfigSchema)).toMatchFileSnapshot("../schema.json");
});

it.each(["api", "proxy"])("on the route %s, sends its true name there alone, and says which it is", async (route) => {
  const { pi, fake } = await withTools("web_search", { config: route === "api" ? {} : { route } });
  expect(fake.calls).toEqual([]);
  await pi.call(SEARCH);
  expect(fake.calls.map(({ path }) => path)).toEqual(Array(3).fill(`/${route}/v1/responses`));
  for (const { headers } of fake.calls) {
    expect(headers["user-agent"]).toBe(`pi-consort-xai-oauth/${CLIENT.version}`);
    const sent = [headers["x-grok-client-version"], headers["x-grok-model-override"]];
    expect(sent).toEqual(route === "api" ? [undefined, undefined] : [CLIENT.version, "grok-4.7"]);
  }
  await pi.prompt("/xai-tools status");
  expect(pi.displayed.at(-1)).toContain(route === "api" ? "Route: the public API" : "Route: the subscription proxy");
});

it("works with a subscription at Pi's own provider, and with an old model alias at ours", async () => {
  const { start, chats } = await world({ auth: { xai: credential(), "xai-auth": credential() } });
  const pi = await start({ model: "xai/grok-4.7" });
  await pi.prompt("/xai-tools enable web_search");
  expect(await pi.call(SEARCH)).toMatchObject([{ isError: false }]);
  await (await start({ model: "xai-auth/grok-latest" })).chat();
  expect(chats().at(-1).body.model).toBe("grok-4.3");
});

it("ignores a project's endpoints, and sends nothing while the user's are not safe", async () => {
  const { sandbox, fake, start } = await world();
  sandbox.write("project/.pi/xai-oauth.json", { apiUrl: `${fake.url}/project` });
  await (await start({ args: ["--approve"] })).chat();
  expect(fake.calls.map(({ path }) => path)).toEqual(["/api/v1/responses"]);
  const fromEnv = await start({ env: { PI_XAI_ISSUER: "ftp://127.0.0.1" } });
  expect((await fromEnv.chat())[0].errorMessage).toMatch(/PI_XAI_ISSUER must be an HTTPS/);
  sandbox.write("agent/xai-oauth.json", { apiUrl: fake.apiUrl, proxyUrl: "http://proxy.invalid" });
  expect((await (await start()).chat())[0].errorMessage).toMatch(/xai-oauth.json:3.*proxyUrl.*HTTPS/);
  expect(fake.calls).toHaveLength(1);
});

it.each([
  ["api", "grok-5"],
  ["proxy", "grok-4.7-build-fast"],
])("caches the %s catalog for its sign-in, and falls back to Pi's models", async (route, added) => {
  const { sandbox, fake, start } = await world({ config: { route } });
  const refresher = sandbox.write(
    "refresh.mjs",
    `export default (pi) => pi.registerCommand("refresh", { handler: (_, ctx) => ctx.modelRegistry.refresh({ providers: ["xai-auth"], allowNetwork: true }) });`,
  );
  const listed = async (pi) =>
    (await pi.send({ type: "get_available_models" })).models
      .filter(({ provider }) => provider === "xai-auth")
      .map(({ id }) => id);
  const pi = await start({ extensions: [ENTRY, refresher] });
  fake.overrides.push([route === "api" ? "/models" : "/models-v2", reply(500, {}, { "x-should-retry": "false" })]);
  await pi.prompt("/refresh");
  expect(await listed(pi)).toContain("grok-4.3");
  await pi.prompt("/refresh");
  await pi.prompt("/refresh");
  expect(await listed(await start())).toEqual(["grok-4.7", added]);
  sandbox.write("agent/auth.json", { "xai-auth": credential({ loginId: "another" }) });
  expect(await listed(await start())).not.toContain(added);
  expect(fake.calls).toHaveLength(2);
});

it("reads a catalog's spellings, and drops what can't be used", () => {
  const data = [
    {
      id: "x",
      modelId: "a",
      _meta: { contextWindow: 5000 },
      max_completion_tokens: 9000,
      supported_in_api: false,
      base_url: "https://other.invalid",
      supportsReasoningEffort: true,
      reasoning_efforts: ["low", { value: "high" }],
    },
    ...[
      { id: "a" },
      { id: "b", hidden: true },
      { id: "c", api_backend: "chat" },
      { id: "d", env_key: "K" },
      { id: "grok-build-0.1" },
      null,
    ],
  ];
  expect(parseCatalog({ data }, [])).toMatchObject([
    {
      id: "a",
      maxTokens: 5000,
      baseUrl: "",
      reasoning: true,
      input: ["text", "image"],
      thinkingLevelMap: { off: null, low: "low", medium: null, high: "high" },
    },
  ]);
});

it("/xai-usage reports, saves a CSV in which text stays text, and keeps a footer until the model changes", async () => {
  const { fake, start, callsTo } = await world({
    auth: { "xai-auth": credential(), xai: { type: "api_key", key: FakeXai.KEY } },
  });
  const pi = await start();
  await pi.prompt("/xai-usage");
  expect(pi.displayed.at(-1)).toMatch(
    /42.5% of your weekly.*2026-01-12 00:00 UTC.\nOn demand: \$0.00 of \$20.00\nPrepaid: \$5.50\n2025-12: \$3.00/,
  );
  fake.overrides.push(["/user", reply(200, { userId: "user-1", subscriptionTier: ' =SUM(A1,"x")' })]);
  await pi.prompt("/xai-usage csv");
  expect(readFileSync(pi.notices.at(-1), "utf8").split("\r\n")).toEqual([
    COLUMNS.join(),
    `current,USAGE_PERIOD_TYPE_WEEKLY,2026-01-05T00:00:00Z,2026-01-12T00:00:00Z,,,"'=SUM(A1,""x"")",42.5,,,2000,0,,550,,true`,
    "history,,,,2025,12,,,,300,,0,300,,,",
    "",
  ]);
  const footer = () => pi.frames.findLast(({ statusKey }) => statusKey === "xai-usage")?.statusText;
  await pi.prompt("/xai-usage status on");
  await pi.chat();
  expect([footer(), callsTo("/billing").length]).toEqual(["xAI 42.5% used", 3]);
  await pi.send({ type: "set_model", provider: "xai", modelId: "grok-4.7" });
  await pi.prompt("/xai-usage");
  expect([footer(), pi.displayed.at(-1)]).toEqual([undefined, expect.stringMatching(/needs a subscription/)]);
});

it("makes plain text of any reply, with no token and no formula", async () => {
  const anything = fc.oneof(
    fc.jsonValue(),
    fc.string({ unit: "binary" }),
    fc.string().map((text) => `\t=${text}`),
  );
  await fc.assert(
    fc.property(anything, anything, (a, b) => {
      const config = {
        creditUsagePercent: a,
        currentPeriod: { type: a, end: b },
        prepaidBalance: b,
        history: [a, { period: { start: a } }],
      };
      const billing = parseBilling({ subscriptionTier: b }, { config });
      expect(usageCsv(billing)).not.toMatch(/(^|\n)[=@]|\t/);
      expect(usageReport(billing).text).not.toMatch(/NaN|undefined|[^\n\P{Cc}]/u);
      expect(
        parseCatalog({ data: [{ id: "m", name: a, context_window: b, _meta: a }] }, [])[0].maxTokens,
      ).toBeGreaterThan(0);
      expect(faultOf(400, JSON.stringify({ error: `${JSON.stringify(a)}s3cret` }), ["s3cret"]).message).not.toMatch(
        /s3cret|\p{Cc}/u,
      );
    }),
  );
});

it("refreshes the footer once a minute has passed, and drops it for another account", async () => {
  const { fake } = await world();
  const shown = [];
  const ctx = {
    model: { provider: "xai-auth", baseUrl: fake.apiUrl },
    modelRegistry: { getApiKeyAndHeaders: async () => ({ ok: true, apiKey: FakeXai.KEY }) },
    ui: { setStatus: (_key, text) => shown.push(text) },
  };
  const session = { settings: { proxyUrl: `${fake.url}/proxy/v1` }, ended: new AbortController().signal };
  for (const userId of ["user-1", "user-2"]) {
    session.footer = { userId, askedAt: Date.now() - 60_000 };
    await refreshFooter(session, ctx);
    await refreshFooter(session, ctx);
  }
  expect([shown, session.footer]).toEqual([["xAI 42.5% used", undefined], undefined]);
});
