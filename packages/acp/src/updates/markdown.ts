import { plainText } from "@pi-consort/kit/text";

/** Editors draw text as Markdown, so text from outside goes in a fence that it can't close. */
export function fenced(outside: string): string {
  const text = plainText(outside).trimEnd();
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return text && `${fence}\n${text}\n${fence}`;
}
