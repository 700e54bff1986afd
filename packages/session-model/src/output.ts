// A call's output, apart from what Pi adds to it.
import { isShellTool, pathArgument } from "./arguments.ts";
import { asText, joinText } from "./content.ts";
import type { CallItem, CallResult, CutOutput } from "./items.ts";
import { EMPTY_RESULTS, readArgumentFaults, splitCutNotice, withoutEndingLine } from "./pi-workarounds/result-texts.ts";
import { isRecord } from "./record.ts";

type Call = Pick<CallItem, "name" | "args">;

const addsNotices = (name: string): boolean => isShellTool(name) || ["read", "grep", "find", "ls"].includes(name);

function splitResult(name: string, { content, isError }: CallResult): ReturnType<typeof splitCutNotice> {
  const text = isError ? withoutEndingLine(joinText(content)) : joinText(content);
  if (!addsNotices(name)) return { output: text, wasCut: false };
  // A command that timed out says so after the notice.
  const lastBreak = isError ? text.lastIndexOf("]\n\n") + 1 : 0;
  const whole = splitCutNotice(text);
  if (whole.wasCut || lastBreak === 0) return whole;
  const start = splitCutNotice(text.slice(0, lastBreak));
  return start.wasCut ? { ...start, output: start.output + text.slice(lastBreak) } : whole;
}

/** Without what the call's status and `cut` already say. */
export function readOutput({ name, result }: Pick<CallItem, "name" | "result">): string {
  return result ? splitResult(name, result).output : "";
}

/** As `readOutput`, but nothing for Pi's "(no output)", and of invalid arguments only what is wrong with them. */
export function readBriefOutput(call: Pick<CallItem, "name" | "result">): string {
  const output = readOutput(call);
  if (isShellTool(call.name) && EMPTY_RESULTS.has(output)) return "";
  return (call.result?.isError ? readArgumentFaults(output) : undefined) ?? output;
}

export function findCut({ name, args }: Call, result: CallResult): CutOutput | undefined {
  const { truncation, fullOutputPath } = isRecord(result.details) ? result.details : {};
  const noticed = splitResult(name, result);
  const savedAt = asText(fullOutputPath) || noticed.fullOutputPath;
  if (!savedAt && !noticed.wasCut && !(isRecord(truncation) && truncation.truncated === true)) return undefined;
  return { wholeAt: savedAt ?? (name === "read" ? pathArgument(args) : undefined) };
}

export function describeCut({ wholeAt }: CutOutput): string {
  return wholeAt ? `Pi cut this output. The whole is in ${wholeAt}` : "Pi cut this output, and kept no more of it.";
}
