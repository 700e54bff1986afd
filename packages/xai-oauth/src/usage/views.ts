import type { Report } from "@pi-consort/kit/commands/report";
import { stringify } from "csv-stringify/sync";
import { type Billing, COLUMNS, type Row } from "./billing.ts";

const dollars = (cents: unknown): string => `$${(Number(cents ?? 0) / 100).toFixed(2)}`;
const percent = (row: Row): string => `${Math.round(Number(row.credit_usage_percent) * 10) / 10}%`;

function timeOf(value: unknown): string | undefined {
  const time = Date.parse(String(value));
  return Number.isNaN(time) ? undefined : `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

function historyLine(row: Row): string {
  const month = row.billing_year && `${row.billing_year}-${String(row.billing_month ?? 1).padStart(2, "0")}`;
  const parts = `${dollars(row.included_used_cents)} included, ${dollars(row.on_demand_used_cents)} on demand`;
  return `${month ?? timeOf(row.period_start) ?? "Earlier"}: ${dollars(row.total_used_cents)} (${parts})`;
}

/** The text holds only figures. The plan's name is xAI's own text, so it is a detail. */
export function usageReport({ current, history }: Billing): Report {
  if (!current) return { text: "xAI has no usage data for this account." };
  const kind = /WEEKLY|MONTHLY|DAILY/.exec(String(current.period_type))?.[0].toLowerCase();
  const end = timeOf(current.period_end);
  const has = (key: keyof Row): boolean => current[key] !== undefined;
  const lines = [
    `xAI: ${percent(current)} of your ${kind ? `${kind} ` : ""}allowance is used.${end ? ` It resets at ${end}.` : ""}`,
    has("monthly_limit_cents") &&
      `Included: ${dollars(current.included_used_cents)} of ${dollars(current.monthly_limit_cents)}`,
    has("on_demand_cap_cents") &&
      `On demand: ${dollars(current.on_demand_used_cents)} of ${dollars(current.on_demand_cap_cents)}`,
    has("prepaid_balance_cents") && `Prepaid: ${dollars(current.prepaid_balance_cents)}`,
    ...history.slice(0, 12).map(historyLine),
  ];
  const text = lines.filter(Boolean).join("\n");
  return current.subscription_tier ? { text, detail: `Plan: ${current.subscription_tier}` } : { text };
}

export function footerText({ current }: Billing): string {
  return current ? `xAI ${percent(current)} used` : "xAI usage unknown";
}

export function usageCsv({ current, history }: Billing): string {
  return stringify(current ? [current, ...history] : [], {
    header: true,
    columns: [...COLUMNS],
    record_delimiter: "windows",
    escape_formulas: true,
    cast: { boolean: String },
  });
}
