import type { FormPrompt, Prompt } from "./kinds.ts";

/** Control characters but for the line feed and the tab, and those that turn the direction of text. */
const UNSAFE = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells out what a terminal would obey. Removing it would have the user decide on other text than the real one. */
export function visibleText(text: string): string {
  const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, spell);
}

/** All that the user must read below a prompt's title, safe for a terminal. */
export function promptBody({ message, preview }: Exclude<Prompt, FormPrompt>): string {
  return visibleText([message, preview?.text].filter(Boolean).join("\n\n"));
}

/** Tells the user of a timeout that is running, on a surface that can't count down. */
export function describeTimeout(expiresAt: number, unless: string): string {
  const seconds = Math.max(0, Math.round((expiresAt - Date.now()) / 1000));
  return `This closes unanswered in ${seconds} s, unless you ${unless}.`;
}
