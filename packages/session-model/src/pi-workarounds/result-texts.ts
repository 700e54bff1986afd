// Much of how a call ended is only in the wording of Pi's results. All that we read from that wording is here.

/** Pi's own words come last, so no more than this of a long result is searched. */
const TAIL = 2000;

export type Ending =
  | { kind: "exit"; exitCode: number }
  | { kind: "timeout" | "aborted" | "blocked" | "invalid-arguments" | "not-runnable" };

/** What Pi's loop and its tools say of a stop, and what providers and libraries say of a stop or of their own timeout. */
const PI_ABORTED = /^Operation aborted$|(^|\n)Command aborted$/;
const ANY_ABORTED = /^(Operation aborted|Request (was )?aborted|Aborted after|This operation was aborted)/i;
const NOT_RUNNABLE =
  /^(Tool \S+ not found$|Tool call ".*" was not executed|.{0,200} is not available as a direct tool call)/;
const ENDING_LINE = /\s*(Command (exited with code -?\d+|aborted)|^Operation aborted)$/;
const CUT_NOTICE =
  /\n\n\[(Showing |\d+ more lines in file|[\d.]+\w* (?:\w+ )?limit reached|Some lines truncated)(.*)\]$/;

/** What Pi says in place of no output at all. */
export const EMPTY_RESULTS = new Set([
  "(no output)",
  "No matches found",
  "No files found matching pattern",
  "(empty directory)",
]);

export const saysAborted = (text: string): boolean => ANY_ABORTED.test(text);

/** Undefined for an error in a tool's or a gate's own words. */
export function readEnding(errorText: string): Ending | undefined {
  if (errorText.startsWith("Validation failed for tool ")) return { kind: "invalid-arguments" };
  const tail = errorText.slice(-TAIL).trimEnd();
  const code = /Command exited with code (-?\d+)$/.exec(tail)?.[1];
  if (code) return { kind: "exit", exitCode: Number(code) };
  if (/(^|\n)Command timed out after.*$/.test(tail)) return { kind: "timeout" };
  if (PI_ABORTED.test(tail)) return { kind: "aborted" };
  if (tail.startsWith("Tool execution was blocked")) return { kind: "blocked" };
  return NOT_RUNNABLE.test(tail) ? { kind: "not-runnable" } : undefined;
}

/** An error without its last line, if that only repeats the exit code or the stop. */
export function withoutEndingLine(errorText: string): string {
  const line = ENDING_LINE.exec(errorText.slice(-60))?.[0];
  return line ? errorText.slice(0, -line.length) : errorText;
}

/** Pi follows the faults with all of the arguments, which would push the faults out of sight. */
export function readArgumentFaults(errorText: string): string | undefined {
  return /^Validation failed for tool .*\n([^]*?)\n\nReceived arguments:/.exec(errorText)?.[1];
}

export interface NoticedOutput {
  /** Without the notice. */
  output: string;
  /** False too where `read` gave just the lines that the model asked for. */
  wasCut: boolean;
  fullOutputPath?: string | undefined;
}

/** Pi's tools put a notice in brackets after output that they cut. A failed command has no other sign of it. */
export function splitCutNotice(text: string): NoticedOutput {
  const [notice, start = "", rest = ""] = (text.endsWith("]") && CUT_NOTICE.exec(text.slice(-TAIL))) || [];
  if (!notice) return { output: text, wasCut: false };
  return {
    output: text.slice(0, -notice.length),
    wasCut: !start.endsWith("more lines in file"),
    fullOutputPath: /Full output: (.+)$/.exec(rest)?.[1],
  };
}

/** A line of context has `-12- ` where a match has `:12: `. */
export const isGrepMatch = (line: string): boolean => /([:-])\d+\1 /.exec(line)?.[1] === ":";
