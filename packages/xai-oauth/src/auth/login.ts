import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { OAuthCredential, ProviderAuthInteraction } from "@earendil-works/pi-ai";
import { oneLine } from "@pi-consort/session-model/text";
import * as oauth from "oauth4webapi";
import { Fault } from "../api/faults.ts";
import type { Fields } from "../api/json.ts";
import { withRetries } from "../api/retry.ts";
import { assertUsable, isSafeUrl, type Settings } from "../settings.ts";
import {
  discover,
  GRANT,
  OAUTH_CLIENT,
  readPrincipal,
  readTokens,
  type RequestOptions,
  requestOptions,
  toCredential,
} from "./server.ts";

export { refresh } from "./server.ts";

/** One word that is neither an address nor a part of one. */
const BARE_CODE = /^(?!.*(?::\/\/|\b(?:code|state|error)=))[^\s?&]+$/;
const SLOW_DOWN_SECONDS = 5;
/** xAI's consent page calls the redirect by a cross-origin fetch. */
const HEADERS = {
  "access-control-allow-origin": "https://accounts.x.ai",
  "access-control-allow-methods": "GET",
  "access-control-allow-private-network": "true",
  "content-type": "text/plain; charset=utf-8",
  "cache-control": "no-store",
  connection: "close",
};

interface Callback {
  redirectUri: string;
  received: Promise<URLSearchParams>;
  close(): void;
}

interface Flow {
  server: oauth.AuthorizationServer;
  options: RequestOptions;
  user: ProviderAuthInteraction;
}

function refusal(code: string): Error {
  if (code.endsWith("_denied")) return new Error("The sign-in was declined. Use /login to start again.");
  if (code === "expired_token") return new Error("The code has expired. Use /login to get a new one.");
  return new Error(`xAI refused the sign-in (${/^[a-z_]{1,40}$/.test(code) ? code : "no reason"}). Try /login again.`);
}

function accepted(tokens: Fields | string): Fields {
  if (typeof tokens === "string") throw refusal(tokens);
  return tokens;
}

/** A link for the browser, which must not run anything else. */
function safeLink(address = ""): URL {
  if (!isSafeUrl(address)) throw new Fault("malformed");
  return new URL(address);
}

/** Waits on loopback for the redirect that has `state`. Any other request is turned away, and the wait goes on. */
async function listenForRedirect(state: string): Promise<Callback> {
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

async function pastedRedirect({ server, user }: Flow, state: string, signal: AbortSignal): Promise<URLSearchParams> {
  for (let message = "Or paste the code that xAI shows, or the address that the browser ends on:"; ;) {
    const pasted = (await user.prompt({ type: "manual_code", message, signal })).trim();
    // xAI shows a code when the browser can't reach us. PKCE ties it to this sign-in, as `state` does an address.
    if (BARE_CODE.test(pasted)) return new URLSearchParams({ code: pasted, state, iss: server.issuer });
    const parameters = new URLSearchParams(pasted.slice(pasted.indexOf("?") + 1).split("#")[0]);
    if (parameters.get("state") === state) return parameters;
    message = "That is not this sign-in's code or address. Paste the code alone, or the whole address:";
  }
}

async function inBrowser(flow: Flow): Promise<Fields> {
  const { server, options, user } = flow;
  const state = oauth.generateRandomState();
  const nonce = oauth.generateRandomNonce();
  const verifier = oauth.generateRandomCodeVerifier();
  const link = safeLink(server.authorization_endpoint);
  const challenge = await oauth.calculatePKCECodeChallenge(verifier);
  const callback = await listenForRedirect(state);
  const settled = new AbortController();
  let redirect: URLSearchParams;
  try {
    link.search = new URLSearchParams({
      ...GRANT,
      response_type: "code",
      client_id: OAUTH_CLIENT.client_id,
      redirect_uri: callback.redirectUri,
      state,
      nonce,
      code_challenge: challenge,
      code_challenge_method: "S256",
    }).toString();
    user.notify({ type: "auth_url", url: link.href, instructions: "Sign in to xAI in your browser." });
    const pasted = pastedRedirect(flow, state, AbortSignal.any([settled.signal, user.signal]));
    redirect = await Promise.race([callback.received, pasted]);
  } finally {
    settled.abort();
    callback.close();
  }
  const error = redirect.get("error");
  if (error) throw refusal(error);
  const code = oauth.validateAuthResponse(server, OAUTH_CLIENT, redirect, state);
  const uri = callback.redirectUri;
  const reply = oauth.authorizationCodeGrantRequest(server, OAUTH_CLIENT, oauth.None(), code, uri, verifier, options);
  const tokens = accepted(await readTokens(await reply));
  // A Team is not a person, so it gets no ID token.
  const isTeam = readPrincipal(tokens.access_token)?.principal_type === "Team";
  if (!isTeam) await verifyIdToken(flow, tokens, nonce);
  return tokens;
}

async function verifyIdToken({ server, options }: Flow, tokens: Fields, expectedNonce: string): Promise<void> {
  if (!tokens.id_token) throw new Error("xAI sent no ID token, so nothing was stored. Try /login with a device code.");
  // The library needs a token_type, which xAI may leave out.
  const reply = Response.json({ token_type: "Bearer", ...tokens });
  try {
    const checked = await oauth.processAuthorizationCodeResponse(server, OAUTH_CLIENT, reply, { expectedNonce });
    await oauth.validateApplicationLevelSignature(server, reply, options);
    const { iat = 0, azp = OAUTH_CLIENT.client_id } = oauth.getValidatedIdTokenClaims(checked) ?? {};
    if (iat > Date.now() / 1000 + 60) throw new Error("it was issued in the future");
    if (azp !== OAUTH_CLIENT.client_id) throw new Error("it is for another client");
  } catch (error) {
    if (error instanceof Fault) throw error;
    const reason = error instanceof Error ? error.message : "";
    // eslint-disable-next-line preserve-caught-error -- the library's error holds the tokens
    throw new Error(`xAI's ID token is not valid (${reason}), so nothing was stored. Check your clock, then /login.`);
  }
}

async function onAnotherDevice({ server, options, user }: Flow): Promise<Fields> {
  const askForCode = async (): Promise<Fields | string> =>
    readTokens(await oauth.deviceAuthorizationRequest(server, OAUTH_CLIENT, oauth.None(), GRANT, options));
  const reply = Response.json(accepted(await withRetries(askForCode, { paid: false, signal: user.signal })));
  const device = await oauth.processDeviceAuthorizationResponse(server, OAUTH_CLIENT, reply);
  const deadline = Date.now() + device.expires_in * 1000;
  let seconds = device.interval ?? 5;
  user.notify({
    type: "device_code",
    userCode: oneLine(device.user_code),
    verificationUri: safeLink(device.verification_uri_complete ?? device.verification_uri).href,
    expiresInSeconds: device.expires_in,
  });
  for (let askedWaitMs = 0; Date.now() < deadline;) {
    const wait = Math.min(Math.max(seconds * 1000, askedWaitMs), deadline - Date.now());
    await sleep(Math.max(0, wait), undefined, { signal: user.signal });
    askedWaitMs = 0;
    try {
      const tokens = await readTokens(
        await oauth.deviceCodeGrantRequest(server, OAUTH_CLIENT, oauth.None(), device.device_code, options),
      );
      if (tokens === "slow_down") seconds += SLOW_DOWN_SECONDS;
      else if (tokens !== "authorization_pending") return accepted(tokens);
    } catch (error) {
      // The code stays good through a passing fault, and the user may be typing it.
      if (!(error instanceof Fault) || !(error.passing || error.kind === "throttled")) throw error;
      if (error.kind === "throttled" && error.retryAfterMs === undefined) seconds += SLOW_DOWN_SECONDS;
      askedWaitMs = error.retryAfterMs ?? 0;
    }
  }
  throw refusal("expired_token");
}

export async function login(settings: Settings, user: ProviderAuthInteraction): Promise<OAuthCredential> {
  assertUsable(settings);
  const method = await user.prompt({
    type: "select",
    message: "How do you want to sign in to xAI?",
    options: [
      { id: "browser", label: "In the browser" },
      { id: "device", label: "With a code, on any device" },
    ],
  });
  const options = requestOptions(settings, user.signal);
  const flow = { server: await discover(settings, options), options, user };
  const tokens = await (method === "device" ? onAnotherDevice(flow) : inBrowser(flow));
  return toCredential(tokens, { tokenEndpoint: flow.server.token_endpoint, loginId: randomUUID() });
}
