import { pathArgument } from "./arguments.ts";
import { describeChange, findChange, type Overwrite } from "./changes/of-call.ts";
import type { CallItem, CallResult } from "./items.ts";
import { classifyError, DENIED, describeSuccess, type Outcome, STOPPED } from "./outcome.ts";
import { findCut } from "./output.ts";

/** All that is known of a call. */
export interface CallFacts extends Pick<
  CallItem,
  "id" | "name" | "args" | "at" | "wasRewritten" | "startedAt" | "endedAt" | "durationMs" | "changedFiles"
> {
  /** The arguments are still arriving. */
  isStreaming?: boolean | undefined;
  /** It has started, but waits for a gate or for the user. */
  isHeld?: boolean | undefined;
  /** Its run is over, so no result is expected. */
  isAbandoned?: boolean | undefined;
  /** The Pi that ran it times every call that runs. Older ones timed none. */
  wouldBeTimed?: boolean | undefined;
  partialResult?: CallResult | undefined;
  result?: CallResult | undefined;
  /** Why it ended, from someone who saw it happen. It counts only if the call did not succeed. */
  endedAs?: "denied" | "stopped" | undefined;
  /** What a write replaced, and what it was expected to replace. */
  overwrite?: Overwrite | undefined;
  expectedOverwrite?: Overwrite | undefined;
}

function findOutcome(facts: CallFacts): Outcome | undefined {
  const { name, result, endedAs, isAbandoned, wouldBeTimed, durationMs } = facts;
  if (result && !result.isError) return describeSuccess(name, result);
  if (endedAs) return endedAs === "denied" ? DENIED : STOPPED;
  if (result) return classifyError(result, durationMs !== undefined || (wouldBeTimed ? false : undefined));
  return isAbandoned ? STOPPED : undefined;
}

/** The one place that decides how a call reads. */
export function describeCall(facts: CallFacts): CallItem {
  const { id, name, args, at, result, startedAt, endedAt, durationMs, wasRewritten } = facts;
  const outcome = findOutcome(facts);
  const isRunning = !outcome && startedAt !== undefined && !facts.isHeld;
  const call: CallItem = {
    type: "call",
    id,
    name,
    args,
    at,
    path: pathArgument(args),
    status: outcome?.status ?? (isRunning ? "running" : "waiting"),
  };
  if (!outcome) {
    call.change = findChange({ name, args, isStreaming: facts.isStreaming, overwrite: facts.expectedOverwrite });
    call.result = facts.partialResult;
    if (isRunning) call.startedAt = startedAt;
    return call;
  }
  const { overwrite } = facts;
  const change =
    outcome.status === "done" ? findChange({ name, args, overwrite, details: result?.details }) : undefined;
  return Object.assign(call, {
    outcome: (change ? describeChange(change) : outcome.outcome) + (wasRewritten ? " (rewritten)" : ""),
    exitCode: outcome.exitCode,
    wasRewritten,
    change,
    changedFiles: facts.changedFiles,
    cut: result && findCut(call, result),
    result,
    endedAt,
    durationMs,
  });
}
