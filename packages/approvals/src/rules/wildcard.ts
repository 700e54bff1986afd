import { isMatch } from "matcher";

/** Only `*` is special in the pattern. The space keeps the library from reading a leading `!` as "not". */
export function matchesWildcard(text: string, pattern: string): boolean {
  if (!pattern.includes("*")) return text === pattern;
  return isMatch(` ${text}`, ` ${pattern.replaceAll("\\", "\\\\")}`, { caseSensitive: true });
}
