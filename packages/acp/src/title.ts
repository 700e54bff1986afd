import { shortLine } from "@pi-consort/session-model/text";
import { promptAsTyped } from "@pi-consort/session-model/pi-workarounds/skill-markup";

/** What an attached file's text starts with, after the user's own words. */
export const ATTACHMENT_START = "\n\n<file name=";

/** A session's name, or else the words of its first prompt. */
export function makeTitle(name: string | undefined, firstPrompt = ""): string | undefined {
  const [words = ""] = promptAsTyped(firstPrompt).split(ATTACHMENT_START, 1);
  return shortLine(name ?? words, 100) || undefined;
}
