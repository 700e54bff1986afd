import type { OAuthCredential } from "@earendil-works/pi-ai";
import * as oauth from "oauth4webapi";
import { boundedFetch, readFields, SMALL } from "../api/bounded.ts";
import { Fault, faultOf } from "../api/faults.ts";
import { type Fields, numberOf, parseFields, stringOf } from "../api/json.ts";
import { assertUsable, CLIENT, isLoopback, type Settings } from "../settings.ts";

export const OAUTH_CLIENT: oauth.Client = {
  client_id: "b1a00492-073a-47ea-816f-4c329264a828",
  id_token_signed_response_alg: "ES256",
  [oauth.clockTolerance]: 60,
};
export const GRANT = {
  scope: "openid profile email offline_access grok-cli:access api:access conversations:read conversations:write",
  referrer: CLIENT.name,
};
/** pi-xai-oauth's entries expire this much early too. */
const EARLY_MS = 120_000;

export type RequestOptions = oauth.TokenEndpointRequestOptions & oauth.DiscoveryRequestOptions;

/** Keeps the library's requests within bounds, and on the issuer's own origin. */
export function requestOptions({ issuer }: Settings, signal: AbortSignal): RequestOptions {
  return {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- marked so only to stand out
    [oauth.allowInsecureRequests]: isLoopback(issuer),
    [oauth.customFetch]: (url: string, init: object) => {
      if (new URL(url).origin === new URL(issuer).origin) return boundedFetch(url, { ...init, signal }, SMALL);
      return Promise.reject(new Error("The sign-in server names an endpoint on another host, which is not followed."));
    },
  };
}

/** The paths that xAI is known to use, for what its discovery document leaves out. */
function knownServer(issuer: string): oauth.AuthorizationServer {
  return {
    issuer,
    authorization_endpoint: `${issuer}/oauth2/authorize`,
    device_authorization_endpoint: `${issuer}/oauth2/device/code`,
    token_endpoint: `${issuer}/oauth2/token`,
  };
}

export async function discover(settings: Settings, options: RequestOptions): Promise<oauth.AuthorizationServer> {
  const issuer = new URL(settings.issuer);
  const response = await oauth.discoveryRequest(issuer, options);
  if (!response.ok) throw faultOf(response.status, await response.text(), []);
  return { ...knownServer(settings.issuer), ...(await oauth.processDiscoveryResponse(issuer, response)) };
}

/** A token reply, or the OAuth error code of a refusal. The server's own words are dropped: they may quote a token. */
export async function readTokens(response: Response): Promise<Fields | string> {
  if (response.ok) return readFields(response);
  const body = await response.text();
  const code = stringOf(parseFields(body)?.error);
  if (code && /^[a-z_]{1,40}$/.test(code) && response.status < 429) return code;
  throw new Fault(faultOf(response.status, body, []).kind);
}

export function toCredential(tokens: Fields, kept: Fields): OAuthCredential {
  const access = stringOf(tokens.access_token);
  if (!access) throw new Fault("malformed");
  return {
    ...kept,
    type: "oauth",
    access,
    refresh: stringOf(tokens.refresh_token) ?? stringOf(kept.refresh) ?? "",
    expires: Date.now() + (numberOf(tokens.expires_in) ?? 3600) * 1000 - EARLY_MS,
    tokenType: "Bearer",
  };
}

/** The reply's ID token is not checked or kept: failing on it would lose a refresh token that has already rotated. */
export async function refresh(settings: Settings, old: OAuthCredential, signal: AbortSignal): Promise<OAuthCredential> {
  assertUsable(settings);
  if (!old.refresh) throw new Fault("login");
  const stored = stringOf(old.tokenEndpoint);
  const onIssuer = stored && URL.parse(stored)?.origin === new URL(settings.issuer).origin;
  const server = { ...knownServer(settings.issuer), ...(onIssuer && { token_endpoint: stored }) };
  const options = requestOptions(settings, signal);
  const tokens = await readTokens(
    await oauth.refreshTokenGrantRequest(server, OAUTH_CLIENT, oauth.None(), old.refresh, options),
  );
  if (typeof tokens !== "string") return toCredential(tokens, old);
  throw tokens === "invalid_grant" || tokens === "invalid_client" ? new Fault("login") : new Fault("failed", tokens);
}
