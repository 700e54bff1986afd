import { isRecord } from "@pi-consort/kit/record";
import { countLines, grouped, plainText, shortLine } from "@pi-consort/kit/text";
import { plural } from "./sentence.ts";
import type { Call, CallResult } from "./types.ts";

export interface Outcome {
  /** `stopped` is an error that the user caused, by stopping or denying the call. */
  status: "done" | "failed" | "stopped";
  /** Such as `12 lines`, `+3 −1` or `exit 2`. */
  text: string;
  exitCode?: number;
  added?: number;
  removed?: number;
}

const TAIL = 2000;
const STOPPED =
  /^(Operation aborted|Request (was )?aborted|Aborted after|Tool execution was blocked)|Command aborted$|^.{0,80}\b(blocked|denied|rejected|declined) by (the )?user\b/i;

const amount = (count: number, noun: string, atLeast = false): string =>
  `${grouped(count)}${atLeast ? "+" : ""} ${plural(noun, atLeast ? 2 : count)}`;

export function resultText({ content = [] }: CallResult): string {
  const texts = content.flatMap(({ type, text }) => (type === "text" && typeof text === "string" ? [text] : []));
  return texts.length === 1 ? (texts[0] ?? "") : texts.join("\n");
}

/** Pi's tools put a note in brackets after output that they cut, which is no part of it. */
function withoutNotice(text: string): string {
  const notice =
    /\n\n\[(?:Showing |\d+ more lines in file|[\d.]+\w* (?:\w+ )?limit reached|Some lines truncated).*\]$/.exec(
      text.slice(-TAIL),
    );
  return notice ? text.slice(0, -notice[0].length) : text;
}

function failure(text: string): Outcome {
  if (text.startsWith("Validation failed for tool ")) return { status: "failed", text: "invalid arguments" };
  const tail = text.slice(-TAIL).trimEnd();
  const code = /Command exited with code (-?\d+)$/.exec(tail)?.[1];
  if (code) return { status: "failed", text: `exit ${code}`, exitCode: Number(code) };
  if (/(^|\n)Command timed out after.*$/.test(tail)) return { status: "failed", text: "timed out" };
  if (STOPPED.test(tail)) return { status: "stopped", text: /aborted/i.test(tail.slice(-60)) ? "stopped" : "denied" };
  return { status: "failed", text: shortLine(/\S.*/.exec(plainText(text.slice(0, TAIL)))?.[0] ?? "failed", 48) };
}

/** From the closing line of vitest, jest, pytest or cargo. */
function testTotals(output: string): string | undefined {
  const lines = plainText(output.slice(-TAIL)).split("\n");
  const line = lines.findLast(
    (one) => /^\s*(Tests:?\s|=+ |test result: |\d+ (passed|failed))/.test(one) && /\b\d+ passed\b/.test(one),
  );
  const [passed, failed] = [/\b\d+ passed\b/, /\b[1-9]\d* failed\b/].map((pattern) => pattern.exec(line ?? "")?.[0]);
  return passed && [passed, failed].filter(Boolean).join(", ");
}

function changeOf(diff: string): Outcome {
  let [added, removed] = [0, 0];
  for (let at = 0; at >= 0; at = diff.indexOf("\n", at) + 1 || -1) {
    if (diff[at] === "+") added++;
    else if (diff[at] === "-") removed++;
  }
  return { status: "done", text: `+${added} −${removed}`, added, removed };
}

function successText(name: string, text: string, details: Record<string, unknown>): string {
  const { truncation, calls } = details;
  const wasCut = isRecord(truncation) && truncation.truncated === true;
  const listed = (empty: string, noun: string, limitReached: unknown): string =>
    amount(text === empty ? 0 : countLines(withoutNotice(text)), noun, wasCut || limitReached !== undefined);
  switch (name) {
    case "read":
      return wasCut && truncation.firstLineExceedsLimit
        ? "line too long"
        : amount(countLines(withoutNotice(text)), "line");
    case "bash":
    case "powershell": {
      const shown = text === "(no output)" ? 0 : countLines(text);
      return (
        testTotals(text) ??
        amount(wasCut && typeof truncation.totalLines === "number" ? truncation.totalLines : shown, "line")
      );
    }
    case "grep": {
      // A line of context has `-12- ` where a match has `:12: `.
      const matches = withoutNotice(text)
        .split("\n")
        .filter((line) => /([:-])\d+\1 /.exec(line)?.[1] === ":").length;
      return amount(matches, "match", wasCut || details.matchLimitReached !== undefined);
    }
    case "find":
      return listed("No files found matching pattern", "file", details.resultLimitReached);
    case "ls":
      return listed("(empty directory)", "entry", details.entryLimitReached);
    default:
      return name === "codemode" && Array.isArray(calls)
        ? amount(calls.length, "call")
        : amount(countLines(text), "line");
  }
}

/** How a finished call went, in a few words. A count that Pi's own limits cut short has a `+`. */
export function outcomeOf({ name, args }: Call, result: CallResult): Outcome {
  const text = resultText(result);
  const details = isRecord(result.details) ? result.details : {};
  if (result.isError) return failure(text);
  if (name === "edit" && typeof details.diff === "string") return changeOf(details.diff);
  if (name === "write" && isRecord(args) && typeof args.content === "string") {
    const added = countLines(args.content);
    return { status: "done", text: `+${added}`, added };
  }
  const images = result.content?.filter(({ type }) => type === "image").length ?? 0;
  return { status: "done", text: images > 0 ? amount(images, "image") : successText(name, text, details) };
}

/** `40ms`, `1.2s`, `2m 5s`. */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))}ms`;
  if (seconds < 60) return `${ms < 9950 ? (ms / 1000).toFixed(1) : seconds}s`;
  return seconds < 3600
    ? `${Math.floor(seconds / 60)}m ${seconds % 60}s`
    : `${Math.floor(seconds / 3600)}h ${Math.floor(seconds / 60) % 60}m`;
}
