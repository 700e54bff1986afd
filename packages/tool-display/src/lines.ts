// Cheap work on text that may be huge: nothing here reads more of it than it returns.
import { sliceByColumn, visibleWidth } from "@earendil-works/pi-tui";
import { cut, plainText } from "@pi-consort/session-model/text";

const PRINTABLE_ASCII = /^[ -~]*$/;

export const widthOf = (plain: string): number => (PRINTABLE_ASCII.test(plain) ? plain.length : visibleWidth(plain));

/** Plain text cut to a number of columns, with `…` if anything is missing. */
export function clip(plain: string, width: number): string {
  if (width <= 0) return "";
  if (widthOf(plain) <= width) return plain;
  return `${PRINTABLE_ASCII.test(plain) ? plain.slice(0, width - 1) : sliceByColumn(plain, 0, width - 1, true)}…`;
}

/** As `clip`, but it keeps the end. */
export function clipStart(plain: string, width: number): string {
  const columns = widthOf(plain);
  if (columns <= width || width <= 0) return width <= 0 ? "" : plain;
  return `…${sliceByColumn(plain, columns - width + 1, width - 1, true)}`;
}

export function firstLines(text: string, most: number): string[] {
  const lines: string[] = [];
  for (let start = 0; lines.length < most && start < text.length;) {
    const end = text.indexOf("\n", start);
    lines.push(text.slice(start, end < 0 ? undefined : end));
    start = end < 0 ? text.length : end + 1;
  }
  return lines;
}

export function lastLines(text: string, most: number): string[] {
  const lines: string[] = [];
  for (let end = text.endsWith("\n") ? text.length - 1 : text.length; lines.length < most && end >= 0 && text !== "";) {
    const start = end === 0 ? 0 : text.lastIndexOf("\n", end - 1) + 1;
    lines.push(text.slice(start, end));
    end = start - 1;
  }
  return lines.reverse();
}

/** A line of a program's output as a terminal would leave it, without its escapes. */
export function outputLine(line: string, most: number): string {
  const start = cut(line, most);
  if (PRINTABLE_ASCII.test(start)) return start;
  const parts = plainText(start).split("\n");
  return (parts.findLast((part) => part !== "") ?? "").replaceAll("\t", "    ");
}

/** A line of a file. Its control characters show as symbols, since a change may be in just those. */
export function codeLine(line: string, most: number): string {
  const start = cut(line.endsWith("\r") ? line.slice(0, -1) : line, most);
  if (PRINTABLE_ASCII.test(start)) return start;
  return start.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (control) =>
    control === "\t" ? "  " : control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\ufffd",
  );
}
