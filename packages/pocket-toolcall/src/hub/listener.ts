import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getRequestListener, type HttpBindings } from "@hono/node-server";

/** What answers a listener's requests. */
export interface Site {
  /** A site without it takes what no other site owns. */
  owns?(path: string): boolean;
  fetch(request: Request, env: HttpBindings): Response | Promise<Response>;
}

export interface Listening {
  port: number;
  isLoopback: boolean;
  close(): Promise<void>;
}

interface Listener {
  server: Server;
  sites: Set<Site>;
  ready: Promise<unknown>;
}

const MAX_CONNECTIONS = 256;
/** By address. A read-only link and the paired devices share a configured port, also across `/reload`. */
const LISTENERS = Symbol.for("pi-consort:pocket-listeners:1");
const shared = globalThis as { [LISTENERS]?: Map<string, Listener> };

function createListener(host: string, port: number): Listener {
  const sites = new Set<Site>();
  const dispatch = (request: Request, env: unknown): Response | Promise<Response> => {
    const [all, { pathname }] = [[...sites], new URL(request.url)];
    const site = all.find((one) => one.owns?.(pathname)) ?? all.find((one) => !one.owns) ?? all[0];
    return site?.fetch(request, env as HttpBindings) ?? new Response(null, { status: 503 });
  };
  // By default the adapter replaces the global Request and Response, which Pi and other extensions use.
  const handle = getRequestListener(dispatch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void handle(request, response));
  server.maxConnections = MAX_CONNECTIONS;
  return { server, sites, ready: once(server.listen(port, host).unref(), "listening") };
}

/** Serves a site until `close`. Port 0 takes any free one. */
export async function listen(host: string, port: number, site: Site): Promise<Listening> {
  const listeners = (shared[LISTENERS] ??= new Map<string, Listener>());
  const key = `${host} ${port}`;
  const listener = listeners.get(key) ?? createListener(host, port);
  const { server, sites, ready } = listener;
  if (port !== 0) listeners.set(key, listener);
  sites.add(site);
  await ready.catch((error: unknown) => {
    listeners.delete(key);
    throw error;
  });
  const bound = server.address() as AddressInfo;
  return {
    port: bound.port,
    isLoopback: bound.address.startsWith("127.") || bound.address === "::1",
    async close() {
      if (!sites.delete(site) || sites.size > 0) return;
      listeners.delete(key);
      // Two steps, since `close` returns nothing in Pi's standalone binary, which runs on Bun.
      const closed = once(server, "close");
      server.close();
      // Time for the last update to leave, also through the member that relays it.
      await nextTurn();
      server.closeAllConnections();
      await closed;
    },
  };
}
