import { count } from "@pi-consort/session-model/text";
import { isShellTool } from "@pi-consort/session-model/arguments";
import type { CallStatus } from "@pi-consort/session-model/items";
import type { ToolCallRegistry } from "@pi-consort/call-wording/registry";
import { isStep } from "@pi-consort/call-wording/transcript";
import type { Item, RunTotals } from "./transcript.ts";

/** A call, a request to the model, or a `!` command that went wrong. */
export function isFailure(item: Item): boolean {
  return item.type !== "thinking" && (item.status === "failed" || (item.type !== "call" && item.kind === "error"));
}

/** A command that failed has still run, but an edit that failed has changed nothing, and one that waits has not yet. */
function tookPlace(step: Item): boolean {
  if (step.type !== "call" || step.calls) return true;
  const { status, name } = step;
  return (
    status === "done" || status === "running" || (status === "failed" && (isShellTool(name) || name === "codemode"))
  );
}

export function sumUpRun(items: readonly Item[], registry: Pick<ToolCallRegistry, "summarize">): RunTotals {
  const steps = items.filter(isStep);
  const calls = steps.filter((step) => step.type === "call");
  const start = items[0]?.at;
  const end = calls.reduce((latest, { endedAt = 0 }) => Math.max(latest, endedAt), 0);
  const countOf = (wanted: CallStatus): number => calls.filter(({ status }) => status === wanted).length;
  const attempts = count(calls.length, "call");
  return {
    summary:
      registry.summarize(steps.filter(tookPlace)) ||
      (countOf("waiting") === calls.length ? `About to make ${attempts}` : `Tried ${attempts}`),
    failed: countOf("failed"),
    // A script may go on after a denial, and a closed run would hide it.
    denied: calls.flatMap((call) => [call, ...(call.calls ?? [])]).filter(({ status }) => status === "denied").length,
    stopped: countOf("stopped"),
    durationMs: start !== undefined && end >= start ? end - start : undefined,
  };
}
