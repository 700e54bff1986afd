import type { Api, Model } from "@earendil-works/pi-ai";
import { shortLine } from "@pi-consort/session-model/text";
import { type Access, XaiClient } from "../api/client.ts";
import { Fault } from "../api/faults.ts";
import { type Fields, fieldsOf, listOf, numberOf, recordsOf, stringOf } from "../api/json.ts";
import { assertUsable, PROVIDER_ID, type Settings } from "../settings.ts";
import type { CatalogModel } from "./aliases.ts";

const LEVELS = ["minimal", "low", "medium", "high", "xhigh", "max"];
const MODEL_ID = /^\w[\w.:/-]{0,99}$/;
const NOT_FOR_CHAT = /^grok-build-0\.1$|imagine|-image|multi-agent|voice|embed/;
const UNKNOWN_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
/** xAI states cents for 100 million tokens, and Pi wants dollars for a million. */
const UNITS_PER_DOLLAR = 10_000;

/** Keys may be in camel case, or inside `_meta`. */
function flatten(entry: Fields): Fields {
  const pairs = Object.entries({ ...fieldsOf(entry._meta), ...entry });
  return Object.fromEntries(pairs.map(([key, value]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value]));
}

function positive(value: unknown): number | undefined {
  const number = numberOf(value);
  return number && number > 0 ? number : undefined;
}

function toDollars(value: unknown): number | undefined {
  const price = numberOf(value);
  return price === undefined || price < 0 ? undefined : price / UNITS_PER_DOLLAR;
}

/** The prices in an entry of the API's catalog, if it has any. */
function parsePrices(entry: Fields): Model<Api>["cost"] | undefined {
  const input = toDollars(entry.prompt_text_token_price);
  const output = toDollars(entry.completion_text_token_price);
  if (input === undefined || output === undefined) return undefined;
  const rates = { input, output, cacheRead: toDollars(entry.cached_prompt_text_token_price) ?? input, cacheWrite: 0 };
  const threshold = numberOf(entry.long_context_threshold) ?? 0;
  if (threshold <= 0) return rates;
  // A long-context price of 0 means that the usual one holds.
  const longRate = (key: string, usual: number): number => {
    const price = toDollars(entry[`${key}_text_token_price_long_context`]) ?? 0;
    return price > 0 ? price : usual;
  };
  const tier = {
    // xAI's threshold is the first count at the higher rate.
    inputTokensAbove: threshold - 1,
    input: longRate("prompt", input),
    output: longRate("completion", output),
    cacheRead: longRate("cached_prompt", rates.cacheRead),
    cacheWrite: 0,
  };
  return { ...rates, tiers: [tier] };
}

/** The proxy's catalog and the API's name the same things differently. Pi's own entry fills the gaps. */
function toModel(id: string, entry: Fields, known: Model<Api> | undefined): CatalogModel {
  const contextWindow = positive(entry.context_window ?? entry.context_length) ?? known?.contextWindow ?? 128_000;
  const statedEfforts = entry.reasoning_efforts ?? fieldsOf(entry.capabilities).reasoning_effort;
  const efforts = listOf(statedEfforts).map((effort) => stringOf(effort) ?? fieldsOf(effort).value);
  const offered = Object.fromEntries(LEVELS.map((level) => [level, efforts.includes(level) ? level : null]));
  const modalities = listOf(entry.input_modalities);
  const textOnly = entry.accepts_images === false || (modalities.length > 0 && !modalities.includes("image"));
  const reasons =
    entry.supports_reasoning_effort ?? (Array.isArray(statedEfforts) ? efforts.length > 0 : known?.reasoning);
  return {
    ...known,
    id,
    aliases: listOf(entry.aliases).flatMap((alias) => MODEL_ID.exec(stringOf(alias) ?? "")?.[0] ?? []),
    name: shortLine(stringOf(entry.name) ?? known?.name ?? id, 80),
    api: "openai-responses",
    provider: PROVIDER_ID,
    baseUrl: "",
    reasoning: reasons === true,
    thinkingLevelMap:
      efforts.length > 0
        ? { ...offered, off: efforts.includes("none") ? "none" : null }
        : (known?.thinkingLevelMap ?? { off: null, minimal: null }),
    input: textOnly ? ["text"] : ["text", "image"],
    cost: parsePrices(entry) ?? known?.cost ?? UNKNOWN_COST,
    contextWindow,
    maxTokens: Math.min(positive(entry.max_completion_tokens) ?? known?.maxTokens ?? 30_000, contextWindow),
    compat: { supportsLongCacheRetention: false },
  };
}

export function parseCatalog(reply: Fields, known: readonly Model<Api>[]): Model<Api>[] {
  const models = new Map<string, Model<Api>>();
  for (const entry of recordsOf(reply.data).map(flatten)) {
    const id = stringOf(entry.model) ?? stringOf(entry.model_id) ?? stringOf(entry.id) ?? "";
    if (!MODEL_ID.test(id) || models.has(id) || NOT_FOR_CHAT.test(id)) continue;
    const needsKey = Boolean(entry.api_key) || Boolean(entry.env_key) || entry.auth_scheme === "api-key";
    if (entry.hidden === true || needsKey || (entry.api_backend ?? "responses") !== "responses") continue;
    const piModel = known.find((model) => model.id === id);
    models.set(id, toModel(id, entry, piModel));
  }
  return [...models.values()];
}

/** Asks the route that is in use, never the other. */
export async function fetchCatalog(
  settings: Settings,
  baseUrl: string,
  access: Access,
  known: readonly Model<Api>[],
  signal: AbortSignal,
): Promise<Model<Api>[]> {
  assertUsable(settings);
  const proxy = settings.route === "proxy";
  const reply = await new XaiClient(access).json({ baseUrl, proxy }, proxy ? "/models-v2" : "/models", { signal });
  const models = parseCatalog(reply, known);
  if (models.length === 0) throw new Fault("malformed");
  return models;
}
