import { type Api, createProvider, type Model, type OAuthAuth, type Provider } from "@earendil-works/pi-ai";
import { type ExtensionContext, ModelRuntime } from "@earendil-works/pi-coding-agent";
import { Fault } from "../api/faults.ts";

/**
 * Replaces a token that was rejected before its time. An extension can't ask the session's registry for that, so a
 * second runtime on the same auth.json does it, under Pi's lock.
 */
export async function renewStoredToken(provider: Provider, rejected: string): Promise<string | undefined> {
  const { oauth } = provider.auth;
  if (!oauth) return undefined;
  let token: string | undefined;
  const refresh: OAuthAuth["refresh"] = async (stored, signal) => {
    // Another request or process may have refreshed while this one waited for the lock.
    const current = stored.access === rejected ? await oauth.refresh(stored, signal) : stored;
    token = current.access;
    return current;
  };
  const runtime = await ModelRuntime.create({ modelsPath: null, refreshOnCreate: false });
  const auth = { oauth: { ...oauth, refresh } };
  runtime.registerNativeProvider(createProvider({ id: provider.id, auth, models: [], api: provider }));
  // No token lasts that long, so Pi refreshes, stores the result, and then objects to it.
  await runtime.getAuth(provider.id, { minOAuthValidityMs: Number.MAX_SAFE_INTEGER }).catch((error: unknown) => {
    if (error instanceof Error && error.cause instanceof Fault) throw error.cause;
  });
  return token === rejected ? undefined : token;
}

/** The same for a model of the session, unless it uses an API key. */
export async function renewToken(
  { modelRegistry }: ExtensionContext,
  model: Model<Api>,
  rejected: string,
): Promise<string | undefined> {
  const provider = modelRegistry.getProvider(model.provider);
  if (!provider || !modelRegistry.isUsingOAuth(model)) return undefined;
  await renewStoredToken(provider, rejected);
  const token = await modelRegistry.getApiKeyForProvider(provider.id);
  return token === rejected ? undefined : token;
}
