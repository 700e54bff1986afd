import { shortLine } from "@pi-consort/session-model/text";
import type { XaiClient } from "../api/client.ts";
import { Fault } from "../api/faults.ts";
import { type Fields, fieldsOf, numberOf, recordsOf, stringOf } from "../api/json.ts";

export const COLUMNS = [
  "record_type",
  "period_type",
  "period_start",
  "period_end",
  "billing_year",
  "billing_month",
  "subscription_tier",
  "credit_usage_percent",
  "monthly_limit_cents",
  "included_used_cents",
  "on_demand_cap_cents",
  "on_demand_used_cents",
  "total_used_cents",
  "prepaid_balance_cents",
  "on_demand_enabled",
  "is_unified_billing_user",
] as const;

export type Row = Partial<Record<(typeof COLUMNS)[number], string | number | boolean | undefined>>;

export interface Billing {
  userId: string;
  /** Undefined if the account has no billing data. */
  current: Row | undefined;
  history: Row[];
}

/** xAI leaves zeros out, so `{}` is 0. */
const cents = (amount: unknown): number | undefined => (amount ? (numberOf(fieldsOf(amount).val) ?? 0) : undefined);
const flag = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);
const words = (value: unknown): string | undefined => (typeof value === "string" ? shortLine(value, 100) : undefined);

function period(value: unknown): Row {
  const { type, start, end } = fieldsOf(value);
  return { period_type: words(type), period_start: words(start), period_end: words(end) };
}

export function parseBilling(user: Fields, reply: Fields): Omit<Billing, "userId"> {
  const config = fieldsOf(reply.config);
  const [limit, used, prepaid] = [config.monthlyLimit, config.used, config.prepaidBalance].map(cents);
  const current: Row = {
    record_type: "current",
    ...period(config.currentPeriod ?? { start: config.billingPeriodStart, end: config.billingPeriodEnd }),
    subscription_tier: words(user.subscriptionTier ?? reply.subscriptionTier),
    credit_usage_percent: numberOf(config.creditUsagePercent) ?? (limit ? ((used ?? 0) * 100) / limit : 0),
    monthly_limit_cents: limit,
    included_used_cents: used,
    on_demand_cap_cents: cents(config.onDemandCap),
    on_demand_used_cents: cents(config.onDemandUsed),
    prepaid_balance_cents: prepaid && Math.abs(prepaid),
    on_demand_enabled: flag(reply.onDemandEnabled),
    is_unified_billing_user: flag(config.isUnifiedBillingUser),
  };
  const history = recordsOf(config.history).map((entry) => ({
    record_type: "history",
    ...period(entry.period),
    billing_year: numberOf(fieldsOf(entry.billingCycle).year),
    billing_month: numberOf(fieldsOf(entry.billingCycle).month),
    included_used_cents: cents(entry.includedUsed),
    on_demand_used_cents: cents(entry.onDemandUsed),
    total_used_cents: cents(entry.totalUsed),
  }));
  return { current: reply.config ? current : undefined, history };
}

/** Only the proxy has these, whichever route the chat takes. */
export async function fetchBilling(client: XaiClient, baseUrl: string, signal: AbortSignal): Promise<Billing> {
  const proxy = { baseUrl, proxy: true };
  const user = await client.json(proxy, "/user?include=subscription", { signal });
  const userId = stringOf(user.userId);
  if (!userId) throw new Fault("malformed");
  const reply = await client.json(proxy, "/billing?format=credits", { signal, headers: { "x-userid": userId } });
  return { userId, ...parseBilling(user, reply) };
}
