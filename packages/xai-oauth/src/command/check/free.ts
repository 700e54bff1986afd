import { count } from "@pi-consort/session-model/text";
import type { Endpoint } from "../../api/client.ts";
import { Fault } from "../../api/faults.ts";
import { listOf } from "../../api/json.ts";
import { parseCatalog } from "../../provider/catalog.ts";
import { fetchBilling } from "../../usage/billing.ts";
import type { CommandScope } from "../paid-call.ts";
import { attempt, failed, type Finding } from "./findings.ts";

export interface CheckedRoute {
  name: "API" | "Proxy";
  endpoint: Endpoint;
  findings: Finding[];
}

const MEDIA_LISTS = [
  { name: "API image models", path: "/image-generation-models", key: "models" },
  { name: "API video models", path: "/video-generation-models", key: "models" },
  { name: "API voices", path: "/tts/voices", key: "voices" },
];

/** The fault's own advice is to change to the API, which these users are on already. */
const GATE_ON_API_ROUTE =
  "HTTP 426. It takes only higher version numbers than this client has, so /xai-usage won't work. See your usage at grok.com.";

export const answers = ({ findings }: CheckedRoute): boolean => findings.some(({ state }) => state === "works");

function checkCatalog({ connection, signal }: CommandScope, name: string, endpoint: Endpoint): Promise<Finding> {
  return attempt(name, signal, async () => {
    const reply = await connection.client.json(endpoint, endpoint.proxy ? "/models-v2" : "/models", { signal });
    const { length } = parseCatalog(reply, []);
    if (length === 0) throw new Fault("malformed");
    return `${count(length, "chat model")}.`;
  });
}

export async function checkApi(scope: CommandScope): Promise<CheckedRoute> {
  const { connection, signal } = scope;
  const endpoint = connection.media;
  const findings = await Promise.all([
    checkCatalog(scope, "API catalog", endpoint),
    ...MEDIA_LISTS.map(({ name, path, key }) =>
      attempt(name, signal, async () => {
        const { length } = listOf((await connection.client.json(endpoint, path, { signal }))[key]);
        if (length === 0) throw new Fault("plan");
        return `${length} listed.`;
      }),
    ),
  ]);
  return { name: "API", endpoint, findings };
}

export async function checkProxy(scope: CommandScope): Promise<CheckedRoute> {
  const { session, connection, signal } = scope;
  const { proxyUrl } = session.settings;
  const endpoint = connection.text.proxy ? connection.text : { baseUrl: proxyUrl, proxy: true };
  const findings = await Promise.all([
    checkCatalog(scope, "Proxy catalog", endpoint),
    attempt("Proxy usage figures", signal, () => fetchBilling(connection.client, proxyUrl, signal)),
  ]);
  if (!connection.text.proxy && findings.every(({ cause }) => cause === "version")) {
    return { name: "Proxy", endpoint, findings: [failed("Proxy", GATE_ON_API_ROUTE)] };
  }
  return { name: "Proxy", endpoint, findings };
}
