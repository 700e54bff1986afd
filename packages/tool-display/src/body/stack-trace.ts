/** A frame as JavaScript, Java, C#, Ruby, Rust or Go prints it. Python prints its error last, where it shows anyway. */
const FRAME = /^\s+(at \S|from \S+:\d|\d+: \S|\S+\.go:\d+|\.\.\. \d+ (more|lines))/;
const ERROR = /^\s*(\[?[\w.$]*(Error|Exception)\b|Caused by: |Uncaught |panic: |thread '.*' .*panicked|fatal error: )/;
/** How many lines may follow a trace that still ends the output, and how far above its frames its error may be. */
const NEAR = 30;

/** The index of the line that names the error, if the output ends in a stack trace. */
export function findErrorLine(lines: readonly string[]): number | undefined {
  let first = lines.findLastIndex((line) => FRAME.test(line));
  if (first < 0 || first < lines.length - NEAR) return undefined;
  // Go and Rust give a frame two lines.
  const isInTrace = (index: number): boolean =>
    FRAME.test(lines[index] ?? "") || (FRAME.test(lines[index - 1] ?? "") && !ERROR.test(lines[index] ?? ""));
  while (first > 0 && isInTrace(first - 1)) first--;
  const from = Math.max(0, first - NEAR);
  const named = lines.slice(from, first).findLastIndex((line) => ERROR.test(line));
  const index = named < 0 ? first - 1 : from + named;
  return lines[index]?.trim() ? index : undefined;
}
