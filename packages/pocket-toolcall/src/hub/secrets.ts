import { hash, randomBytes, timingSafeEqual } from "node:crypto";

export const createSecret = (): string => randomBytes(24).toString("base64url");

/** A fast hash is enough, since a secret has 192 random bits. */
export const hashSecret = (secret: string): string => hash("sha256", secret);

export function isSameSecret(given: string | undefined, ours: string): boolean {
  return timingSafeEqual(Buffer.from(hashSecret(given ?? "")), Buffer.from(hashSecret(ours)));
}
