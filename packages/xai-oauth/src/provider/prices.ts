import type { Api, Model } from "@earendil-works/pi-ai";
import { type Fields, numberOf } from "../api/json.ts";

type Cost = Model<Api>["cost"];

/** xAI states cents for 100 million tokens, and Pi wants dollars for a million. */
const UNITS_PER_DOLLAR = 10_000;

function toDollars(value: unknown): number | undefined {
  const price = numberOf(value);
  return price === undefined || price < 0 ? undefined : price / UNITS_PER_DOLLAR;
}

/** The prices in an entry of the API's catalog, if it has any. */
export function parsePrices(entry: Fields): Cost | undefined {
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
