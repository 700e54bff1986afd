import type { IncomingMessage, ServerResponse } from "node:http";
import { extname } from "node:path";
import { readModule } from "../node.ts";
import { type Access, SECURITY_HEADERS } from "./access.ts";
import type { Hub } from "./hub.ts";
import { Viewer } from "./viewer.ts";

const MOST_TABS = 32;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};

export interface Site {
  access: Access;
  hub: Hub;
  assets: ReadonlyMap<string, Uint8Array>;
}

function send(response: ServerResponse, status: number, body: string | Uint8Array, name = ""): void {
  response.writeHead(status, { "Content-Type": TYPES[extname(name)] ?? "text/plain; charset=utf-8" }).end(body);
}

async function openStream({ hub }: Site, query: URLSearchParams, response: ServerResponse): Promise<void> {
  const source = await hub.sourceFor(query.get("session"));
  if (!source) return send(response, 404, "This project has no such session.");
  if (hub.viewers.size >= MOST_TABS) return send(response, 503, `The page is open in ${MOST_TABS} tabs already.`);
  if (response.closed) return;
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  const viewer = new Viewer(source, response, {
    epoch: query.get("epoch"),
    from: Math.max(0, Math.floor(Number(query.get("from"))) || 0),
  });
  response.on("drain", () => hub.flush()).on("close", () => hub.viewers.delete(viewer));
  hub.add(viewer);
}

/** Every route is looked up in a list. None is ever made into a path. */
async function route(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { access, hub, assets } = site;
  const [, key = "", slash, name = "", search] = /^\/([^/?]*)(\/?)([^?]*)(.*)$/.exec(request.url ?? "") ?? [];
  if (!access.knowsHost(request.headers.host))
    return send(response, 403, "This host name is not allowed. See allowedHosts in pocket.json.");
  if (!access.isKey(key)) return send(response, 404, "Not found. /pocket in Pi gives the link.");
  if (request.method !== "GET") return send(response.setHeader("Allow", "GET"), 405, "The page is read-only.");
  if (!slash) return send(response.setHeader("Location", `/${key}/`), 307, "");

  const query = new URLSearchParams(search);
  if (name === "events") return openStream(site, query, response);
  const file = name || "index.html";
  const module = hub.modules.get(name);
  const feed =
    name === "call.json"
      ? [...hub.viewers].find(({ source }) => source.feed.epoch === query.get("epoch"))?.source.feed
      : undefined;
  const detail = feed?.detail(Number(query.get("index")));
  const body = detail ? JSON.stringify(detail) : module ? await readModule(module) : assets.get(file);
  return body ? send(response, 200, body, file) : send(response, 404, "Not found.");
}

export function handle(site: Site, request: IncomingMessage, response: ServerResponse): void {
  response.setHeaders(new Map(Object.entries(SECURITY_HEADERS)));
  route(site, request, response).catch((error: unknown) => {
    if (response.headersSent) response.destroy();
    else send(response, 500, error instanceof RangeError ? error.message : "That could not be read.");
  });
}
