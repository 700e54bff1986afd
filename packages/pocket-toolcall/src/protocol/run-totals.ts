import { count } from "@pi-consort/kit/text";
import type { CallStatus } from "@pi-consort/session-model/items";
import type { ToolCallRegistry } from "../library/registry.ts";
import { isStep } from "../library/transcript.ts";
import type { Item, RunTotals } from "./transcript.ts";

/** A command that failed has still run, but an edit that failed has changed nothing. */
function tookPlace(step: Item): boolean {
  if (step.type !== "call") return true;
  const changesFile = step.name === "edit" || step.name === "write";
  return step.status !== "denied" && step.status !== "stopped" && !(step.status === "failed" && changesFile);
}

export function sumUpRun(items: readonly Item[], registry: ToolCallRegistry): RunTotals {
  const steps = items.filter(isStep);
  const calls = steps.filter((step) => step.type === "call");
  const start = items[0]?.at;
  const end = calls.reduce((latest, { endedAt = 0 }) => Math.max(latest, endedAt), 0);
  const countOf = (wanted: CallStatus): number => calls.filter(({ status }) => status === wanted).length;
  return {
    summary: registry.summarize(steps.filter(tookPlace)) || `Tried ${count(calls.length, "call")}`,
    failed: countOf("failed"),
    denied: countOf("denied"),
    stopped: countOf("stopped"),
    durationMs: start !== undefined && end >= start ? end - start : undefined,
  };
}
