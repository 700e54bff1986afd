import { join } from "node:path";
import { startRpc, useSandbox } from "@pi-consort/testkit";
import { FakeXai, PNG } from "@pi-consort/testkit/fake-xai";
import { startSession } from "@pi-consort/testkit/session";
import xaiOauth from "../src/register.ts";

export const ENTRY = join(import.meta.dirname, "../dist/extension/index.ts");
export const SEARCH = { tool: "xai_web_search", args: { query: "tides" } };

/** An entry as pi-xai-oauth stores it. */
export const credential = (more = {}) => ({
  type: "oauth",
  access: "secret-access-1",
  refresh: "secret-refresh-1",
  expires: Date.now() + 3_600_000,
  tokenEndpoint: "https://auth.x.ai/oauth2/token",
  tokenType: "Bearer",
  idToken: "secret-id",
  ...more,
});

/** A user who is signed in at a fake xAI. Pi's own provider points there too. */
export async function world({ config = {}, auth = { "xai-auth": credential() } } = {}) {
  const sandbox = useSandbox();
  const fake = await new FakeXai().start();
  sandbox.defer(() => fake.stop());
  // The real floor keeps us out of the proxy. A test of that raises it again.
  fake.versionFloor = "0.0.0";
  sandbox.write("agent/xai-oauth.json", {
    apiUrl: fake.apiUrl,
    proxyUrl: `${fake.url}/proxy/v1`,
    issuer: fake.url,
    ...config,
  });
  sandbox.write("agent/models.json", { providers: { xai: { baseUrl: fake.apiUrl } } });
  sandbox.write("agent/auth.json", auth);
  sandbox.write("project/cat.png", PNG);
  const callsTo = (ending) => fake.calls.filter(({ path }) => path.endsWith(ending));
  const chats = () => callsTo("/responses").filter(({ body }) => body.prompt_cache_key);
  const paid = () => callsTo("/responses").filter(({ body }) => !body.prompt_cache_key);
  const stored = () => JSON.parse(sandbox.read("agent/auth.json"))["xai-auth"];

  async function start({ model = "xai-auth/grok-4.7", extensions = [ENTRY], args = [], env } = {}) {
    const pi = await startRpc(sandbox, { extensions, args: ["--model", model, ...args], env });
    const ended = (role, from) =>
      pi.frames
        .slice(from)
        .flatMap(({ type, message }) => (type === "message_end" && message.role === role ? [message] : []));
    return Object.assign(pi, {
      /** Has the model make these calls at once, and returns their results. */
      async call(...calls) {
        const from = pi.frames.length;
        fake.chat.push(calls);
        await pi.prompt("go");
        return ended("toolResult", from).map((result) => ({ ...result, text: result.content[0].text }));
      },
      /** The model's messages in one run. */
      async chat() {
        const from = pi.frames.length;
        await pi.prompt("go");
        return ended("assistant", from);
      },
      async cost() {
        return (await pi.send({ type: "get_session_stats" })).cost;
      },
      async offered() {
        await pi.prompt("go");
        return chats()
          .at(-1)
          .body.tools.map(({ name }) => name)
          .filter((name) => name.startsWith("xai"));
      },
    });
  }
  return { sandbox, fake, start, callsTo, chats, paid, stored };
}

/** The same in the test's own process, which is ten times as quick. It has only what a test of the tools needs. */
export async function withToolsInProcess(targets, options) {
  const place = await world(options);
  const pi = await startSession(place.sandbox, { extensions: [xaiOauth] });
  await pi.session.setModel(pi.session.modelRuntime.getModel("xai-auth", "grok-4.7"));
  await pi.prompt(`/xai-tools enable ${targets}`);
  pi.call = async (...calls) => {
    const from = pi.session.messages.length;
    place.fake.chat.push(calls);
    await pi.prompt("go");
    const results = pi.session.messages.slice(from).filter(({ role }) => role === "toolResult");
    return results.map((result) => ({ ...result, text: result.content[0].text }));
  };
  pi.cost = () => pi.session.getSessionStats().cost;
  return { ...place, pi };
}

export async function withTools(targets, options) {
  const place = await world(options);
  const pi = await place.start();
  await pi.prompt(`/xai-tools enable ${targets}`);
  return { ...place, pi };
}
