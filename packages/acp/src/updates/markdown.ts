// Editors draw text as Markdown, so text from outside must be kept from meaning anything there.
import { oneLine, plainText } from "@pi-consort/kit/text";

/** One line of ordinary prose, with no address in it. */
const PROSE = /^(?!.*(?::\/\/|www\.))(?:[\p{L}/"]|\d+ )[\p{L}\p{N} .,;:?!'"()/%…’—−+-]*$/u;

function backticksAround(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** In a fence that the text can't close. */
export function fenced(outside: string): string {
  const text = plainText(outside).trimEnd();
  const fence = backticksAround(text, 3);
  return text && `${fence}\n${text}\n${fence}`;
}

/** Prose stays as it is, since an editor does not wrap the lines in a fence. */
export function asPlainText(outside: string): string {
  const text = plainText(outside).trimEnd();
  return PROSE.test(text) ? text : fenced(text);
}

/** For a place within a line. */
export function asInlineText(outside: string): string {
  const text = oneLine(outside);
  if (text === "" || PROSE.test(text) || /^\d+$/.test(text)) return text;
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}
