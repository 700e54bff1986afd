import { randomBytes, timingSafeEqual } from "node:crypto";
import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import type { PocketConfig } from "../config.ts";

export const DEFAULT_HOST = "127.0.0.1";

export const SECURITY_HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
};

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host).toLowerCase();

/** Who may read the page: a request needs the key, and a Host of ours, which defeats DNS rebinding. */
export class Access {
  readonly key = randomBytes(24).toString("base64url");
  /** The host for the link. */
  readonly host: string;
  private readonly hosts: Set<string>;

  constructor({ host = DEFAULT_HOST, allowedHosts = [] }: PocketConfig) {
    const isWildcard = host === "0.0.0.0" || host === "::";
    const addresses = isWildcard ? Object.values(networkInterfaces()).flatMap((list) => list ?? []) : [];
    const outward = addresses.find(({ internal, family }) => !internal && family === "IPv4");
    this.host = inUrl(isWildcard ? (outward?.address ?? DEFAULT_HOST) : host);
    this.hosts = new Set(
      ["localhost", DEFAULT_HOST, "::1", host, ...allowedHosts, ...addresses.map(({ address }) => address)].map(inUrl),
    );
  }

  /** Any port will do, since a tunnel may change it. */
  knowsHost(header = ""): boolean {
    return this.hosts.has(header.toLowerCase().replace(/:\d+$/, ""));
  }

  isKey(given: string): boolean {
    const [theirs, ours] = [Buffer.from(given), Buffer.from(this.key)];
    return theirs.length === ours.length && timingSafeEqual(theirs, ours);
  }
}
