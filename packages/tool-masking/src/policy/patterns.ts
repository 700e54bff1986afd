// The patterns that the user has typed, which also cover the tools that are registered later.
import type { Choices } from "../store/choices.ts";
import { onDemandKey, patternKey } from "../store/entry-types.ts";
import { matchesPattern } from "./catalog.ts";

export const PATTERN_KEYS = {
  switch: patternKey,
  demand: (pattern: string): string => onDemandKey("pattern", pattern),
};

type Purpose = keyof typeof PATTERN_KEYS;

/** The longest comes first, since it says most about a name. */
export function listPatternsIn(keys: readonly string[], purpose: Purpose): string[] {
  const prefix = PATTERN_KEYS[purpose]("");
  return keys
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .sort((a, b) => b.length - a.length);
}

/** Those on the branch and in the defaults. */
export const listPatterns = (choices: Choices, purpose: Purpose): string[] =>
  listPatternsIn([...choices.entries.keys(), ...Object.keys(choices.defaults)], purpose);

export const coversName = (pattern: string, kind: string, name: string): boolean =>
  matchesPattern(pattern, pattern.startsWith(`${kind}:`) ? `${kind}:${name}` : name);

/** The keys of the patterns that match a name. */
export function findPatternKeys(choices: Choices, purpose: Purpose, kind: string, name: string): string[] {
  return listPatterns(choices, purpose)
    .filter((pattern) => coversName(pattern, kind, name))
    .map(PATTERN_KEYS[purpose]);
}

/** Where a pattern switches a name off, if one does. A pattern that is on only takes back a wider one. */
export function findPatternOff(choices: Choices, kind: string, name: string): "branch" | "defaults" | undefined {
  const keys = findPatternKeys(choices, "switch", kind, name);
  const chosen = keys.map((key) => choices.chosen(key)).find((choice) => choice !== undefined);
  if (chosen !== undefined) return chosen ? undefined : "branch";
  return keys.map((key) => choices.defaults[key]).find(Boolean)?.enabled === false ? "defaults" : undefined;
}
