import { type Api, createProvider, type Model } from "@earendil-works/pi-ai";
import { request, XAI_TOOLS_MENU_CHANNEL } from "@pi-consort/contracts";
import { FakeXai } from "@pi-consort/testkit/fake-xai";
import type { Script } from "../model.ts";
import type { Stage } from "./stage.ts";

export async function* xaiOauth(stage: Stage): Script {
  const { pi, ctx } = stage;
  const scripted = ctx.model;
  const api = ctx.modelRegistry.getProvider("demo");
  if (!scripted || !api) return;
  const fake = await new FakeXai().start();
  try {
    // The tools need an xAI model, so the scripted one stands in as one.
    const model: Model<Api> = {
      ...scripted,
      provider: "xai",
      name: "Scripted demo model at a fake xAI",
      baseUrl: fake.apiUrl,
    };
    const apiKey = { name: "Fake", resolve: () => Promise.resolve({ auth: { apiKey: FakeXai.KEY } }) };
    pi.registerProvider(createProvider({ id: "xai", auth: { apiKey }, models: [model], api }));
    await ctx.modelRegistry.refresh({ allowNetwork: false });
    await pi.setModel(model);
    const enable = { action: "enable", tool: "web_search", ctx: { ui: ctx.ui } };
    await request(pi.events, XAI_TOOLS_MENU_CHANNEL, enable, { timeoutMs: 5000 });
    yield {
      say: "**xai-oauth.** I switched its web search on. It goes to a fake xAI on this machine, and costs nothing.",
      calls: [{ tool: "bash", args: { command: "date" } }],
    };
    const { results } = yield { say: "Now I search.", calls: [{ tool: "xai_web_search", args: { query: "tides" } }] };
    stage.note(`The fake xAI answered my search: ${results.join(" ").replace(/\s+/g, " ")}`);
  } finally {
    await pi.setModel(scripted);
    pi.unregisterProvider("xai");
    fake.stop();
  }
}
