import { type AutocompleteItem, fuzzyFilter } from "@earendil-works/pi-tui";
import { oneLine } from "@pi-consort/session-model/text";
import { profileNames } from "./profiles.ts";
import { formatCost, listTargets, type Session, type Target } from "./targets.ts";

interface Word {
  word: string;
  description: string;
}

export const VERBS: Word[] = [
  { word: "list", description: "Show every toolset and tool, with its cost" },
  { word: "enable", description: "Switch toolsets, sources or tools on" },
  { word: "disable", description: "Switch toolsets, sources or tools off" },
  { word: "on-demand", description: "Let the model load them when it needs them" },
  { word: "focus", description: "Leave only these on" },
  { word: "reset", description: "Go back to the defaults" },
  { word: "save", description: "Make the present state the default" },
  { word: "defaults", description: "Show or clear the saved defaults" },
  { word: "profile", description: "Use, save, list or delete a profile" },
  { word: "help", description: "Show how to use this command" },
];

const PROFILE_VERBS: Word[] = [
  { word: "save", description: "Keep the present state under a name" },
  { word: "list", description: "Show the profiles" },
  { word: "delete", description: "Delete a profile" },
];

/** What each verb that takes names would change. */
const CANDIDATES = new Map<string, (target: Target) => boolean>([
  ["enable", ({ state, demand }) => state !== true || demand !== undefined],
  ["disable", ({ state }) => state !== false],
  ["on-demand", ({ demand }) => demand !== "waiting"],
  ["focus", () => true],
]);

function nextWords(session: Session, [verb, ...named]: string[]): Word[] {
  if (verb === undefined) return VERBS;
  const line = [verb, ...named].join(" ");
  if (line === "save" || line === "defaults clear") return [{ word: "project", description: "For this project only" }];
  if (line === "defaults") return [{ word: "clear", description: "Remove the saved defaults" }];
  // Not after `profile save`, where Enter would turn a new name into an old one, and replace that profile.
  if (line === "profile" || line === "profile delete") {
    const names = profileNames(session).map((word) => ({ word, description: "profile" }));
    return line === "profile" ? [...names, ...PROFILE_VERBS] : names;
  }
  const isCandidate = CANDIDATES.get(verb);
  if (!isCandidate) return [];
  const targets = listTargets(session)
    .filter((target) => !named.includes(target.id) && isCandidate(target))
    .map((target) => ({ word: oneLine(target.id), description: `${target.kind}, ${formatCost(target)}` }));
  const inFocus = verb === "focus" && named.length === 0 && session.registry.choices.mode.allowlist;
  return inFocus ? [{ word: "off", description: "End the focus" }, ...targets] : targets;
}

export function complete(session: Session, typed: string): AutocompleteItem[] | null {
  const words = typed.trimStart().split(/\s+/);
  const partial = words.pop() ?? "";
  const candidates = nextWords(session, words);
  // With a list open, Enter would complete the word instead of running the command.
  if (candidates.some(({ word }) => word === partial)) return null;
  const items = fuzzyFilter(candidates, partial, ({ word }) => word).map(({ word, description }) => ({
    value: [...words, word].join(" "),
    label: word,
    description,
  }));
  return items.length > 0 ? items : null;
}
