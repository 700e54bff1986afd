import { type AutocompleteItem, fuzzyFilter } from "@earendil-works/pi-tui";
import { oneLine } from "@pi-consort/kit/text";
import { formatCost, listTargets, type Session } from "./targets.ts";

interface Word {
  word: string;
  description: string;
}

const VERBS: Word[] = [
  { word: "list", description: "Show every toolset and tool, with its cost" },
  { word: "enable", description: "Switch toolsets, sources or tools on" },
  { word: "disable", description: "Switch toolsets, sources or tools off" },
  { word: "focus", description: "Leave only these on" },
  { word: "reset", description: "Go back to the defaults" },
  { word: "save", description: "Make the present state the default" },
];

function nextWords(session: Session, [verb, ...named]: string[]): Word[] {
  if (verb === undefined) return VERBS;
  if (verb === "save") return named.length > 0 ? [] : [{ word: "project", description: "For this project only" }];
  if (verb !== "enable" && verb !== "disable" && verb !== "focus") return [];
  const targets = listTargets(session)
    .filter(({ id, state }) => !named.includes(id) && (verb === "focus" || state !== (verb === "enable")))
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
