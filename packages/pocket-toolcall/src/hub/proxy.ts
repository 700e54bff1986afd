// The site at the shared address: it pairs devices, checks who asks, and relays each request to its Pi.
import { pipeline } from "node:stream";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { isRecord } from "@pi-consort/session-model/record";
import type { Context, HonoRequest } from "hono";
import { bodyLimit } from "hono/body-limit";
import { RateLimiter } from "limiter";
import type { PocketConfig } from "../config.ts";
import type { SessionEnv } from "../session/routes.ts";
import { guardHost, guardOrigin } from "./access.ts";
import { createApp } from "./app.ts";
import { type Assets, sendAsset } from "./assets.ts";
import { Devices } from "./devices.ts";
import type { Site } from "./listener.ts";
import { callMember, DEVICE_HEADER, isFromMember, type MemberRecord, Members, type OwnSummary } from "./members.ts";
import { hashSecret } from "./secrets.ts";

/** In a minute: for each device, and for all who have no credential together. */
const MAX_REQUESTS = { reads: 1200, actions: 120, refused: 30 };
const MAX_PAIRING_BYTES = 1024;
const RELAYED_HEADERS = ["content-type", "content-length", "x-accel-buffering"];
const TOO_MANY = "Too many requests. Wait a minute.";
/** By this a page knows that its credential is no good, even when the status is 429. */
const CHALLENGE = { "WWW-Authenticate": "Bearer" };

const deviceKeyOf = (c: { req: Pick<HonoRequest, "header"> }): string =>
  hashSecret(c.req.header("Authorization")?.replace(/^Bearer /, "") ?? "");

const pickRelayed = (headers: object): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => RELAYED_HEADERS.includes(name)));

function relay(c: Context<SessionEnv>, member: MemberRecord): Promise<Response> {
  const { incoming, outgoing } = c.env;
  const { pathname, search } = new URL(c.req.url);
  const headers = { ...pickRelayed(incoming.headers), [DEVICE_HEADER]: deviceKeyOf(c) };
  const call = callMember(member, { method: incoming.method, path: pathname + search, headers });
  outgoing.once("close", () => call.destroy());
  incoming.pipe(call);
  return new Promise((resolve) => {
    const fail = (): void => resolve(c.text("Pi is not responding.", 502));
    call.on("error", fail).on("response", (response) => {
      if (!isFromMember(member, response)) return fail();
      pipeline(
        response,
        outgoing.writeHead(response.statusCode ?? 502, pickRelayed(response.headers)),
        () => undefined,
      );
      resolve(RESPONSE_ALREADY_SENT);
    });
  });
}

/** The member in this process, which needs no relay. */
export interface OwnMember extends OwnSummary {
  answer(c: Context<SessionEnv>, deviceKey: string): Promise<Response>;
}

export function createProxy(assets: Assets, config: PocketConfig, own: OwnMember): Site {
  const [devices, members] = [new Devices(), new Members(own)];
  const limiters = new Map<string, RateLimiter>();

  function isWithinRate(kind: keyof typeof MAX_REQUESTS, deviceKey = ""): boolean {
    const limiter =
      limiters.get(kind + deviceKey) ?? new RateLimiter({ tokensPerInterval: MAX_REQUESTS[kind], interval: "minute" });
    limiters.set(kind + deviceKey, limiter);
    return limiter.tryRemoveTokens(1);
  }

  /** Only failures count here, so a stranger can't lock the user out. */
  const refuse = (c: Pick<Context, "text">, reason: string): Response =>
    isWithinRate("refused") ? c.text(reason, 401, CHALLENGE) : c.text(`${reason} ${TOO_MANY}`, 429, CHALLENGE);

  const pairingLimit = bodyLimit({
    maxSize: MAX_PAIRING_BYTES,
    onError: (c) => c.text("The request is too large.", 413),
  });
  const { fetch } = createApp()
    .use(guardHost(config), guardOrigin(config))
    .post("/pair", pairingLimit, async (c) => {
      const body: unknown = await c.req.json().catch(() => undefined);
      const { code, name } = isRecord(body) ? body : {};
      const credential = typeof code === "string" && devices.pair(code, typeof name === "string" ? name : "");
      if (!credential)
        return refuse(c, "This link has been used or has expired. Type /pocket control in Pi for a new one.");
      // A browser that pairs again leaves no credential behind that nobody holds.
      devices.revoke(deviceKeyOf(c));
      return c.json({ credential });
    })
    .use("/pis/*", async (c, next) => {
      const key = deviceKeyOf(c);
      if (!devices.isPaired(key)) return refuse(c, "This device is not paired. Type /pocket control in Pi for a link.");
      return isWithinRate(c.req.method === "GET" ? "reads" : "actions", key) ? next() : c.text(TOO_MANY, 429);
    })
    .get("/pis", async (c) => c.json({ pis: (await members.list()).map((pi) => ({ ...pi, serves: undefined })) }))
    .on(["GET", "POST"], "/pis/:id/*", (c) => {
      if (c.req.method === "HEAD") return c.notFound();
      if (c.req.param("id") === own.id) return own.answer(c, deviceKeyOf(c));
      const member = members.find(c.req.param("id"));
      return member ? relay(c, member) : c.text("That Pi has ended, or has left this address.", 410);
    })
    .get("/", (c) => sendAsset(c, assets, "control.html"))
    .get("/:name", (c) => sendAsset(c, assets, c.req.param("name")));
  return { fetch };
}
