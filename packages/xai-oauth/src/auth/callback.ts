import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** xAI's consent page calls the redirect by a cross-origin fetch. */
const HEADERS = {
  "access-control-allow-origin": "https://accounts.x.ai",
  "access-control-allow-methods": "GET",
  "access-control-allow-private-network": "true",
  "content-type": "text/plain; charset=utf-8",
  "cache-control": "no-store",
  connection: "close",
};

export interface Callback {
  redirectUri: string;
  received: Promise<URLSearchParams>;
  close(): void;
}

/** Waits on loopback for the redirect that has `state`. Any other request is turned away, and the wait goes on. */
export async function listenForRedirect(state: string): Promise<Callback> {
  const received = Promise.withResolvers<URLSearchParams>();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? "", "http://127.0.0.1");
    if (request.method === "OPTIONS") response.writeHead(204, HEADERS).end();
    else if (url?.pathname !== "/callback" || url.searchParams.get("state") !== state) {
      response.writeHead(400, HEADERS).end("This is not the sign-in that Pi is waiting for.");
    } else {
      response.once("close", () => received.resolve(url.searchParams));
      response.writeHead(200, HEADERS).end("You can close this tab. Pi shows whether the sign-in worked.");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    redirectUri: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    received: received.promise,
    close: () => server.close().closeAllConnections(),
  };
}
