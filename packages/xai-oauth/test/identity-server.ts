import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { GRANT, OAUTH_CLIENT } from "../src/auth/server.ts";

export const newKey = () => ({
  ...generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" }),
  kid: "key-1",
});

/** An independent OpenID server with xAI's paths, whose user always consents. `tamper` may change each answer. */
export async function startIdentityServer(sandbox, tamper = () => undefined) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  sandbox.defer(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const page = (ctx, form = "") =>
    void (ctx.body = `<!doctype html>${form}<button form="op.deviceConfirmForm">Allow</button>`);
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: OAUTH_CLIENT.client_id,
        application_type: "native",
        token_endpoint_auth_method: "none",
        id_token_signed_response_alg: "ES256",
        redirect_uris: ["http://127.0.0.1/callback"],
        grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
      },
    ],
    jwks: { keys: [newKey()] },
    scopes: GRANT.scope.split(" "),
    routes: { authorization: "/oauth2/authorize", token: "/oauth2/token", device_authorization: "/oauth2/device/code" },
    features: {
      devInteractions: { enabled: false },
      deviceFlow: {
        enabled: true,
        userCodeInputSource: page,
        userCodeConfirmSource: page,
        successSource: (ctx) => void (ctx.body = "Allowed"),
      },
    },
    issueRefreshToken: () => true,
    findAccount: (_ctx, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
    ttl: Object.fromEntries(
      ["AccessToken", "DeviceCode", "Grant", "IdToken", "Interaction", "RefreshToken", "Session"].map((kind) => [
        kind,
        3600,
      ]),
    ),
  });
  provider.use(async (ctx, next) => {
    if (ctx.path.startsWith("/interaction/")) {
      const grant = new provider.Grant({ accountId: "user", clientId: OAUTH_CLIENT.client_id });
      grant.addOIDCScope(GRANT.scope);
      const result = { login: { accountId: "user" }, consent: { grantId: await grant.save() } };
      return ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
    }
    await next();
    tamper(ctx);
  });
  server.on("request", provider.callback());
  return issuer;
}

/** Follows the server's redirects with its cookies, and returns the address at which they leave it. */
export async function consent(link) {
  const cookies = [];
  let url = new URL(link);
  while (url.origin === new URL(link).origin) {
    const response = await fetch(url, { redirect: "manual", headers: { cookie: cookies.join("; ") } });
    cookies.unshift(...response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]));
    url = new URL(response.headers.get("location"), url);
  }
  return url;
}
