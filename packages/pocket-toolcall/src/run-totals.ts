import type { ToolCallRegistry } from "./library/registry.ts";
import { isStep } from "./library/transcript.ts";
import type { Item, RunTotals } from "./wire.ts";

export function totalsOf(items: readonly Item[], registry: ToolCallRegistry): RunTotals {
  const steps = items.filter(isStep);
  const calls = steps.filter((step) => step.type === "call");
  const start = items[0]?.at;
  const end = calls.reduce((latest, { endedAt = 0 }) => Math.max(latest, endedAt), 0);
  return {
    summary: registry.summarize(steps),
    failed: calls.filter(({ status }) => status === "failed").length,
    durationMs: start !== undefined && end >= start ? end - start : undefined,
  };
}
