import { type Call, type Description, type Outcome, outcomeOf } from "@pi-consort/pocket-toolcall";
import { bodyRows } from "./body.ts";
import { changeOf } from "./change.ts";
import type { Diff } from "./diff/compare.ts";
import { drawHeader, type Header } from "./header.ts";
import { paletteOf } from "./palette.ts";
import type { Look } from "./presets.ts";
import type { CallState } from "./state.ts";

export interface CallView {
  call: CallState;
  description: Description;
  outcome: Outcome | undefined;
  overwrite: Diff | undefined;
  look: Look;
  open: boolean;
}

export function callOf({ name, context, result }: CallState): Call {
  const args: unknown = context.args;
  return {
    id: context.toolCallId,
    name,
    args,
    streaming: !context.argsComplete && !context.executionStarted && !result,
  };
}

export function finalOutcome(call: CallState): Outcome | undefined {
  return call.result && !call.context.isPartial ? outcomeOf(callOf(call), call.result) : undefined;
}

/** A call's row, and then whatever stands under it. */
export function drawCall({ call, description, outcome, overwrite, look, open }: CallView, width: number): string[] {
  const { streaming = false } = callOf(call);
  const palette = paletteOf(call.theme);
  const change = changeOf(call, outcome, overwrite, streaming);
  const counts = change && `+${change.added}${change.removed === undefined ? "" : ` −${change.removed}`}`;
  // An error of one short line is under the row, and need not be in it too.
  const repeatsBody =
    outcome?.status === "failed" &&
    outcome.exitCode === undefined &&
    (call.result?.content ?? []).every(({ text = "" }) => text.split("\n", 6).length < 6);
  const header: Header = {
    status: outcome?.status ?? (call.context.executionStarted ? "running" : "waiting"),
    label: description.label,
    subject: description.subject === "{}" ? "" : description.subject,
    outcome: counts ?? (repeatsBody && outcome.text !== "timed out" ? "failed" : (outcome?.text ?? "")),
    durationMs: call.context.durationMs,
  };
  const { text, subjectFits } = drawHeader(header, palette, width);
  const indent = width > 30 ? "  " : "";
  const body = bodyRows({
    call,
    outcome,
    change,
    look,
    open,
    streaming,
    subjectFits,
    palette,
    width: width - indent.length,
  });
  return [text, ...body.map((row) => indent + row)];
}
