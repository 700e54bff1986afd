import { parseFields, stringOf } from "../api/json.ts";

/** Whom a sign-in acts for, in the token endpoint's own parameter names. */
export type Principal = Record<"principal_type" | "principal_id", string>;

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
