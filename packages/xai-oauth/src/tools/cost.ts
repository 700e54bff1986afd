import { type Api, calculateCost, type Model, type Usage } from "@earendil-works/pi-ai";
import { fieldsOf, numberOf } from "../api/json.ts";

const TICKS_PER_DOLLAR = 1e10;
const DOLLARS_EACH = {
  web_search_calls: 0.005,
  code_interpreter_calls: 0.005,
  x_posts_fetched: 0.005,
  x_users_fetched: 0.01,
};

const amount = (value: unknown): number => Math.max(0, numberOf(value) ?? 0);

/** The total is what xAI says that it billed. Where it doesn't say, it is the list price. */
export function usageOf(reported: unknown, listed: { model?: Model<Api>; dollars?: number }): Usage {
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
