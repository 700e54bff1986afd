import { type Api, calculateCost, type Model, type Usage } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { fieldsOf, numberOf } from "../api/json.ts";

const TICKS_PER_DOLLAR = 1e10;
const DOLLARS_EACH = {
  web_search_calls: 0.005,
  code_interpreter_calls: 0.005,
  x_posts_fetched: 0.005,
  x_users_fetched: 0.01,
};

/** Dollars for a million tokens. It is no chat model, so no catalog in Pi has its rates. */
const MULTI_AGENT_RATES: Model<Api>["cost"] = {
  input: 1.25,
  output: 2.5,
  cacheRead: 0.2,
  cacheWrite: 0,
  tiers: [{ inputTokensAbove: 200_000, input: 2.5, output: 5, cacheRead: 0.4, cacheWrite: 0 }],
};

/** The first of these models whose rates are known. */
export function findPricedModel(
  { modelRegistry }: ExtensionContext,
  active: Model<Api>,
  ids: string[],
): Model<Api> | undefined {
  return ids
    .flatMap((id) =>
      id.startsWith("grok-4.20-multi-agent")
        ? [{ ...active, id, cost: MULTI_AGENT_RATES }]
        : [modelRegistry.find(active.provider, id), modelRegistry.find("xai", id)],
    )
    .find((model) => model && model.cost.output > 0);
}

const amount = (value: unknown): number => Math.max(0, numberOf(value) ?? 0);

/** The total is what xAI says that it billed. Where it doesn't say, it is the list price. */
export function usageOf(reported: unknown, listed: { model?: Model<Api> | undefined; dollars?: number }): Usage {
  const fields = fieldsOf(reported);
  const cacheRead = amount(fieldsOf(fields.input_tokens_details).cached_tokens);
  const input = Math.max(0, amount(fields.input_tokens) - cacheRead);
  const output = amount(fields.output_tokens);
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  const usage: Usage = { input, output, cacheRead, cacheWrite: 0, totalTokens: input + output + cacheRead, cost };
  if (listed.model) calculateCost(listed.model, usage);
  const uses = fieldsOf(fields.server_side_tool_usage_details);
  const tools = Object.entries(DOLLARS_EACH).reduce((sum, [key, each]) => sum + amount(uses[key]) * each, 0);
  const ticks = numberOf(fields.cost_in_usd_ticks);
  usage.cost.total = ticks === undefined ? usage.cost.total + tools + (listed.dollars ?? 0) : ticks / TICKS_PER_DOLLAR;
  return usage;
}
