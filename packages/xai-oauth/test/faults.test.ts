import { readFileSync } from "node:fs";
import { reply } from "@pi-consort/testkit/fake-xai";
import { streamEvents } from "@pi-consort/testkit/fake-xai-responses";
import { expect, it } from "vitest";
import { boundedFetch } from "../src/api/bounded.ts";
import { credential, SEARCH, withTools, world } from "./helpers.ts";

const events = (response) => response.writeHead(200, { "content-type": "text/event-stream" });
const CREATED = 'data: {"type":"response.created","response":{"id":"r"}}\n\n';
const OUTPUT = `data: {"type":"response.output_item.added","output_index":0,"item":{"type":"message","id":"m"}}\n\n`;
const FAULTS = [
  [reply(402, { error: "Grok Build usage balance exhausted" }), /no credit left/],
  [reply(403, { error: "You have run out of credits" }), /no credit left/],
  [reply(429, { code: "personal-team-blocked:spending-limit", error: "x" }), /no credit left/],
  [reply(403, { error: { message: "Not for secret-access-1" } }), /plan does not allow.*Not for \[token]/],
  [reply(426, { error: "Please update to version 1.0.13" }), /^(?!.*1\.0\.13).*refuses this client.*"route": "api"/],
  [reply(429, { code: "subscription:free-usage-exhausted", error: "x" }), /quota is spent/],
  [reply(429, { error: "x" }, { "x-should-retry": "false" }), /throttling/],
  [reply(429, { error: "x" }, { "retry-after": "3600" }), /throttling/],
  [
    streamEvents({
      status: "failed",
      output: [],
      error: { code: "personal-team-blocked:spending-limit", message: "No" },
    }),
    /no credit left/,
  ],
  [reply(503, { error: "x" }, { "x-should-retry": "false" }), /outage/],
  [reply(526, "<html>Invalid certificate</html>"), /outage/],
  [reply(403, "<html>Blocked</html>"), /web page/],
  [reply(200, "<html>Sign in to the Wi-Fi</html>"), /web page/],
  [reply(307, {}, { location: "/api/v1/responses" }), /redirects/],
  [(response) => events(response).end(CREATED + OUTPUT), /broke off/],
  [(response) => events(response).write(CREATED + OUTPUT, () => response.destroy()), /broke off/],
  [(response) => events(response).end("data: {oops\n\n"), /broke off|could not be read/],
  [
    streamEvents({
      status: "failed",
      output: [{ type: "message", id: "m", content: [{ type: "output_text", text: "Hi" }] }],
      error: { code: "server_error", message: "secret-access-1 overloaded" },
    }),
    /\[token] overloaded/,
  ],
];

it("gives each fault its message, in a tool and in the chat, never repeats the request, and leaks no token", async () => {
  const { pi, fake, paid, chats, callsTo } = await withTools("web_search");
  for (const [override, message] of FAULTS) {
    const before = paid().length;
    fake.overrides.push(["tool", override]);
    expect(await pi.call(SEARCH)).toMatchObject([{ isError: true, text: expect.stringMatching(message) }]);
    const chatted = chats().length;
    fake.overrides.push(["/responses", override]);
    expect(await pi.chat()).toMatchObject([{ stopReason: "error", errorMessage: expect.stringMatching(message) }]);
    expect([paid().length - before, chats().length - chatted]).toEqual([1, 1]);
  }
  const { sessionFile } = await pi.send({ type: "get_state" });
  expect(JSON.stringify(pi.frames) + pi.stderr + readFileSync(sessionFile, "utf8")).not.toContain("secret-");
  expect(callsTo("/token")).toEqual([]);
});

it("waits as Retry-After says, twice at most", async () => {
  const { pi, fake, paid } = await withTools("web_search");
  const throttle = (seconds) => ["tool", reply(429, { error: "slow" }, { "retry-after": seconds })];
  fake.overrides.push(throttle("1"));
  expect(await pi.call(SEARCH)).toMatchObject([{ isError: false }]);
  expect(JSON.stringify(pi.frames)).toContain("again in 1 s");
  fake.overrides.push(throttle("0"), throttle("0"), throttle("0"));
  expect([(await pi.call(SEARCH))[0].isError, paid().length]).toEqual([true, 5]);
});

it("refreshes once for two 401s at the same time, for the chat too, and then gives up", async () => {
  const { pi, fake, callsTo, stored } = await withTools("web_search");
  const revoke = (response) => {
    fake.tokens.delete("secret-access-1");
    reply(401, { error: "Invalid or expired credentials" })(response);
  };
  fake.overrides.push(["tool", revoke]);
  expect(await pi.call(SEARCH, SEARCH)).toMatchObject([{ isError: false }, { isError: false }]);
  expect([callsTo("/token").length, stored().refresh]).toEqual([1, "secret-refresh-2"]);
  fake.tokens.clear();
  expect(await pi.chat()).toMatchObject([{ stopReason: "stop" }]);
  fake.overrides.push(["tool", revoke], ["tool", revoke]);
  expect((await pi.call(SEARCH))[0].text).toMatch(/expired.*\/login/);
  expect(callsTo("/token")).toHaveLength(3);
});

it("stores a rotated refresh token for the next start, keeps the old one if none comes, and explains a dead one", async () => {
  const { sandbox, fake, start, callsTo, stored } = await world({ auth: { "xai-auth": credential({ expires: 0 }) } });
  const expire = (more) => sandbox.write("agent/auth.json", { "xai-auth": { ...stored(), expires: 0, ...more } });
  const both = [await start(), await start()];
  await Promise.all(both.map((pi) => pi.chat().then(() => pi.stop())));
  expect(stored()).toMatchObject({ refresh: "secret-refresh-2", idToken: "secret-id" });
  expire();
  fake.rotates = false;
  const pi = await start();
  await pi.chat();
  expect(callsTo("/token").map(({ body }) => body.refresh_token)).toEqual(["secret-refresh-1", "secret-refresh-2"]);
  expect(stored()).toMatchObject({ access: "secret-access-3", refresh: "secret-refresh-2" });
  expire({ refresh: "secret-spent" });
  expect((await pi.chat())[0].errorMessage).toMatch(/expired.*\/login/);
});

it.each([
  ["a 400", reply(400, { code: "invalid-argument", error: "Could not decrypt the provided encrypted_content" })],
  [
    "a failed stream",
    streamEvents({ status: "failed", output: [], error: { code: "invalid_request", message: "Bad" } }),
  ],
])("sends a chat once more without the reasoning that %s rejected", async (_name, rejection) => {
  const { fake, start, chats } = await world();
  const pi = await start();
  await pi.chat();
  fake.overrides.push(["/responses", rejection]);
  expect(await pi.chat()).toMatchObject([{ stopReason: "stop" }]);
  expect(chats().map(({ body }) => JSON.stringify(body.input).includes("sealed"))).toEqual([false, true, false]);
  fake.overrides.push(["/responses", rejection], ["/responses", rejection]);
  expect([(await pi.chat())[0].stopReason, chats().length]).toEqual(["error", 5]);
});

it("bounds a request's time and size", async () => {
  const { fake } = await world();
  const read = async (bounds) => (await boundedFetch(`${fake.url}/files/a.png`, {}, bounds)).text();
  await expect(read({ timeoutMs: 20_000, maxBytes: 10 })).rejects.toThrow(/larger than the limit/);
  fake.overrides.push(["a.png", (response) => response.write("a")]);
  await expect(read({ timeoutMs: 50, maxBytes: 10 })).rejects.toThrow(/too long/);
});
