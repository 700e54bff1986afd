import manifest from "../package.json" with { type: "json" };

export const CONFIG_FILE = "xai-oauth.json";
export const PROVIDER_ID = "xai-auth";
export const CLIENT = { name: "pi-consort-xai-oauth", version: manifest.version };
export const USER_AGENT = `${CLIENT.name}/${CLIENT.version}`;

export interface Settings {
  route: "api" | "proxy";
  apiUrl: string;
  proxyUrl: string;
  issuer: string;
  /** Why the user's settings can't be followed. Nothing is sent then, since a default could be the wrong place. */
  problem?: string;
}

const DEFAULTS: Settings = {
  route: "api",
  apiUrl: "https://api.x.ai/v1",
  proxyUrl: "https://cli-chat-proxy.grok.com/v1",
  issuer: "https://auth.x.ai",
};
const VARIABLES = { apiUrl: "PI_XAI_API_URL", proxyUrl: "PI_XAI_PROXY_URL", issuer: "PI_XAI_ISSUER" } as const;
export const ENDPOINT_RULE = "must be an HTTPS URL, or HTTP on loopback, with no password in it";

export function isLoopback(address: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1])$/.test(URL.parse(address)?.hostname ?? "");
}

export function isSafeUrl(address: string): boolean {
  const url = URL.parse(address);
  if (!url || url.username || url.password) return false;
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopback(address));
}

/** The environment wins over the user's file. */
export function resolveSettings(file: Partial<Settings>, env: NodeJS.ProcessEnv): Settings {
  const settings = { ...DEFAULTS, ...file };
  for (const key of ["apiUrl", "proxyUrl", "issuer"] as const) {
    const value = env[VARIABLES[key]]?.trim();
    if (value && !isSafeUrl(value)) settings.problem ??= `${VARIABLES[key]} ${ENDPOINT_RULE}.`;
    else if (value) settings[key] = value;
    settings[key] = settings[key].trim().replace(/\/+$/, "");
  }
  return settings;
}

export function assertUsable({ problem }: Settings): void {
  if (problem) throw new Error(`Nothing was sent to xAI. Fix this, then /reload: ${problem}`);
}

export function chatUrl(settings: Settings): string {
  return settings.route === "proxy" ? settings.proxyUrl : settings.apiUrl;
}
