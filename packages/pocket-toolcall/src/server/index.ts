import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { PocketConfig } from "../config.ts";
import { Access, DEFAULT_HOST } from "./access.ts";
import { loadAssets } from "./assets.ts";
import { Hub } from "./hub.ts";
import { handle } from "./routes.ts";

export interface Page {
  /** It holds the key. */
  link: string;
  isLoopback: boolean;
  close(): Promise<void>;
}

export async function servePage(pi: ExtensionAPI, ctx: ExtensionContext, config: PocketConfig): Promise<Page> {
  const assets = await loadAssets();
  const server = createServer()
    .listen(config.port ?? 0, config.host ?? DEFAULT_HOST)
    .unref();
  await once(server, "listening");
  const site = { assets, access: new Access(config), hub: new Hub(pi, ctx) };
  server.on("request", (request, response) => handle(site, request, response));
  const { address, port } = server.address() as AddressInfo;
  return {
    link: `http://${site.access.host}:${port}/${site.access.key}/`,
    isLoopback: address.startsWith("127.") || address === "::1",
    async close() {
      site.hub.close();
      const closed = once(server.close(), "close");
      // Time for the last update to leave.
      await nextTurn();
      server.closeAllConnections();
      await closed;
    },
  };
}
