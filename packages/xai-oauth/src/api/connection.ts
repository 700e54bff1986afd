import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { renewToken } from "../pi-workarounds/renew-token.ts";
import { assertUsable, PROVIDER_ID, type Settings } from "../settings.ts";
import { isXai, NEEDS_XAI_MODEL } from "../state.ts";
import { type Endpoint, XaiClient } from "./client.ts";
import { Fault } from "./faults.ts";

export interface Connection {
  client: XaiClient;
  model: Model<Api>;
  text: Endpoint;
  /** The proxy serves no media. */
  media: Endpoint;
}

/** With the credential and the base URL of the active model's provider. */
export async function connect(settings: Settings, ctx: ExtensionContext): Promise<Connection> {
  const model: Model<Api> | undefined = ctx.model;
  if (!isXai(model)) throw new Error(NEEDS_XAI_MODEL);
  assertUsable(settings);
  const auth = await ctx.modelRegistry.getApiKeyAndHeaders(model);
  if (!auth.ok && model.provider === PROVIDER_ID) throw new Error(auth.error);
  // Another provider's error may quote its sign-in server's reply.
  if (!auth.ok || !auth.apiKey) throw new Fault("login");
  const proxy = model.provider === PROVIDER_ID && settings.route === "proxy";
  const text = { baseUrl: auth.baseUrl ?? model.baseUrl, proxy };
  const client = new XaiClient({
    token: auth.apiKey,
    headers: auth.headers ?? {},
    interactive: ctx.hasUI,
    renew: (rejected) => renewToken(ctx, model, rejected),
  });
  return { client, model, text, media: proxy ? { baseUrl: settings.apiUrl, proxy: false } : text };
}
