import { type Api, lazyApi, type Model, type Provider } from "@earendil-works/pi-ai";
import { once } from "@pi-consort/kit/extension/once";
import { findOwnCatalog, toStoredCatalog } from "../pi-workarounds/catalog-owner.ts";
import { chatUrl, PROVIDER_ID } from "../settings.ts";
import type { XaiSession } from "../state.ts";
import { type CatalogModel, withAliases } from "./aliases.ts";

const CATALOG_LIFE_MS = 4 * 3_600_000;

export async function createXaiProvider(session: XaiSession): Promise<Provider> {
  // Not at the top: an old Pi lacks this module, and must get as far as being told that it is too old.
  const { getBuiltinModels } = await import("@earendil-works/pi-ai/providers/all");
  const { settings } = session;
  const baseUrl = chatUrl(settings);
  const loadLogin = once(() => import("../auth/login.ts"));
  const fallback: readonly Model<Api>[] = getBuiltinModels("xai");
  let models: CatalogModel[] = [];
  const use = (catalog: readonly Model<Api>[]): void => {
    models = withAliases(catalog).map((model) => ({ ...model, provider: PROVIDER_ID, baseUrl }));
  };
  use(fallback);

  const provider: Provider = {
    id: PROVIDER_ID,
    name: "xAI (pi-consort)",
    baseUrl,
    auth: {
      oauth: {
        name: "xAI (pi-consort)",
        isSubscription: true,
        login: async (user) => (await loadLogin()).login(settings, user),
        refresh: async (credential, signal) => (await loadLogin()).refresh(settings, credential, signal),
        toAuth: ({ access }) => Promise.resolve({ apiKey: access }),
      },
    },
    getModels: () => models,
    filterModels: (all) => all.filter(({ id }) => !models.some((model) => model.id === id && model.aliasOf)),
    ...lazyApi(once(async () => (await import("./chat.ts")).chatStreams(session))),

    // Pi calls this offline as it starts, and with the network once it is up.
    async refreshModels(context) {
      const { credential, stored, allowNetwork, force, signal, baseUrl: configured } = context;
      if (credential?.type !== "oauth") return void (await context.publish({ update: () => use(fallback) }));
      const owner = `${settings.route} ${typeof credential.loginId === "string" ? credential.loginId : ""}`;
      const cached = findOwnCatalog(owner, stored);
      await context.publish({ update: () => use((cached?.models as Model<Api>[] | undefined) ?? fallback) });
      if (!allowNetwork || (!force && Date.now() - (cached?.checkedAt ?? 0) < CATALOG_LIFE_MS)) return;
      const { fetchCatalog } = await import("./catalog.ts");
      const { renewStoredToken } = await import("../pi-workarounds/renew-token.ts");
      const access = { token: credential.access, renew: (rejected: string) => renewStoredToken(provider, rejected) };
      const fetched = await fetchCatalog(settings, configured ?? baseUrl, access, fallback, signal);
      await context.publish({ persist: toStoredCatalog(owner, fetched), update: () => use(fetched) });
    },
  };
  return provider;
}
