import type { OAuthCredential } from "@earendil-works/pi-ai";
import * as oauth from "oauth4webapi";
import { boundedFetch, readFields, SMALL } from "../api/bounded.ts";
import { Fault, faultOf } from "../api/faults.ts";
import { type Fields, numberOf, parseFields, stringOf } from "../api/json.ts";
import { withRetries } from "../api/retry.ts";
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

/** A failed reply as a fault. The server's own words are dropped: they may quote a token. */
function toFault({ status, headers }: Response, body: string): Fault {
  const { kind, passing, retryAfterMs } = faultOf(status, body, [], headers);
  return Object.assign(new Fault(kind), { status, passing, retryAfterMs });
}

/** Gets the discovery document or the keys, whole, so that a body that breaks off is asked for again. */
async function fetchDocument(url: string, init: RequestInit): Promise<Response> {
  const response = await boundedFetch(url, init, SMALL);
  const body = await response.text();
  if (!response.ok) throw toFault(response, body);
  return new Response(body, { headers: response.headers });
}

/** Keeps the library's requests within bounds, and on the issuer's own origin. */
export function requestOptions({ issuer }: Settings, signal: AbortSignal): RequestOptions {
  return {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- marked so only to stand out
    [oauth.allowInsecureRequests]: isLoopback(issuer),
    [oauth.customFetch]: async (url: string, init: { method: string }) => {
      if (new URL(url).origin !== new URL(issuer).origin) {
        throw new Error("The sign-in server names an endpoint on another host, which is not followed.");
      }
      if (init.method !== "GET") return boundedFetch(url, { ...init, signal }, SMALL);
      return withRetries(() => fetchDocument(url, { ...init, signal }), { paid: false, signal });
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
  return { ...knownServer(settings.issuer), ...(await oauth.processDiscoveryResponse(issuer, response)) };
}

/** A token reply, or the OAuth error code of a refusal. */
export async function readTokens(response: Response): Promise<Fields | string> {
  if (response.ok) return readFields(response);
  const body = await response.text();
  const code = stringOf(parseFields(body)?.error);
  if (code && /^[a-z_]{1,40}$/.test(code) && response.status < 429) return code;
  throw toFault(response, body);
}

/** Whom a sign-in acts for, in the token endpoint's own parameter names. */
type Principal = Record<"principal_type" | "principal_id", string>;

/**
 * The user picks a Team on xAI's consent page, and only the access token's claims tell of it. They are not verified:
 * the token came straight from xAI, which checks it at each use.
 */
export function readPrincipal(accessToken: unknown): Principal | undefined {
  const payload = stringOf(accessToken)?.split(".")[1] ?? "";
  const claims = parseFields(Buffer.from(payload, "base64url").toString()) ?? {};
  const type = stringOf(claims.principal_type ?? claims.principalType);
  const id = stringOf(claims.principal_id ?? claims.principalId);
  return type && id ? { principal_type: type, principal_id: id } : undefined;
}

export function toCredential(tokens: Fields, kept: Fields): OAuthCredential {
  const access = stringOf(tokens.access_token);
  if (!access) throw new Fault("malformed");
  const principal = readPrincipal(access) ?? readPrincipal(kept.access);
  return {
    ...kept,
    ...(principal && { principal }),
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
  // A credential from an earlier version has its principal only in the token.
  const principal = readPrincipal(old.access) ?? (old.principal as Principal | undefined);
  const options = { ...requestOptions(settings, signal), additionalParameters: principal ?? {} };
  const ask = async (): Promise<Fields | string> =>
    readTokens(await oauth.refreshTokenGrantRequest(server, OAUTH_CLIENT, oauth.None(), old.refresh, options));
  // If a reply was lost, the token has rotated, and xAI takes the old one only for a short while. So ask again now.
  const tokens = await withRetries(ask, { paid: false, signal });
  if (typeof tokens !== "string") return toCredential(tokens, old);
  throw tokens === "invalid_grant" || tokens === "invalid_client" ? new Fault("login") : new Fault("failed", tokens);
}
