import type { PocketConfig } from "../config.ts";
import { createSessionRoutes } from "../session/routes.ts";
import type { Tabs } from "../session/tabs.ts";
import { DEFAULT_HOST, findOrigin, guardHost } from "./access.ts";
import { createApp } from "./app.ts";
import { type Assets, sendAsset } from "./assets.ts";
import { listen, type Listening } from "./listener.ts";
import { createSecret, isSameSecret } from "./secrets.ts";

export interface ReadOnlyPage extends Listening {
  /** The page's address, with its secret key. */
  link: string;
}

/** Serves one session to whoever has the key in its link. */
export async function serveReadOnly(tabs: Tabs, assets: Assets, config: PocketConfig): Promise<ReadOnlyPage> {
  const key = createSecret();
  const owns = (path: string): boolean => isSameSecret(path.split("/")[1], key);
  const app = createApp()
    .use(guardHost(config), async (c, next) => {
      if (!owns(c.req.path)) return c.text("Not found. /pocket in Pi gives the link.", 404);
      return c.req.method === "GET" ? next() : c.text("The page is read-only.", 405, { Allow: "GET" });
    })
    .get("/:key", (c) => c.redirect(`/${key}/`, 307))
    .get("/:key/", (c) => sendAsset(c, assets, "index.html"))
    .route("/:key", createSessionRoutes(tabs))
    .get("/:key/:name", (c) => sendAsset(c, assets, c.req.param("name")));
  const listening = await listen(config.host ?? DEFAULT_HOST, config.port ?? 0, { owns, fetch: app.fetch });
  return { ...listening, link: `${findOrigin(config, listening.port)}/${key}/` };
}
