import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { nearest } from "@pi-consort/kit/commands/nearest";
import type { Catalog } from "../policy/catalog.ts";
import { formerSourceOf, isBuiltIn, sourceOf } from "../policy/ungrouped-tools.ts";
import { sourceKey, toolKey } from "./entry-types.ts";

/** Gives the key that a mistyped key of `toolsetDefaults` was meant to be. */
export type TypoFinder = (key: string) => string | undefined;

const PREFIXES = [toolKey(""), sourceKey(""), "toolset-state:"];

/** Matches a missing letter or two swapped, as in `bsh` and `wrtie`, but not `edits`, which may be another tool. */
function isMistyped(typed: string, name: string): boolean {
  return Array.from(name).some((letter, at) => {
    const [head, tail] = [name.slice(0, at), name.slice(at + 1)];
    return typed === head + tail || typed === head + tail.slice(0, 1) + letter + tail.slice(1);
  });
}

/** A key may be for an extension that is not loaded, so only sure typos count. */
export function createTypoFinder(pi: ExtensionAPI, catalog: Catalog): TypoFinder {
  const keysBySpelling = new Map<string, string>();
  const add = (right: string, ...typos: string[]): void => {
    for (const typo of [right, ...typos]) keysBySpelling.set(typo.toLowerCase(), right);
  };
  const tools = pi.getAllTools();
  for (const tool of tools) {
    const owner = catalog.owners.get(tool.name);
    add(owner?.persistKey ?? toolKey(tool.name), tool.name, toolKey(tool.name));
    for (const source of [sourceOf(tool), formerSourceOf(tool)]) add(sourceKey(source), source);
  }
  for (const { id, persistKey } of catalog.specs.values()) add(persistKey, id);
  const validKeys = new Set(keysBySpelling.values());
  const builtIns = tools.filter(isBuiltIn).map(({ name }) => name);

  function respell(key: string): string {
    const split = key.indexOf(":") + 1;
    const prefix = nearest(key.slice(0, split), PREFIXES);
    if (!prefix) return key;
    const name = key.slice(split);
    return prefix + ((prefix === toolKey("") && builtIns.find((one) => isMistyped(name, one))) || name);
  }
  return (key) => {
    if (validKeys.has(key)) return undefined;
    return keysBySpelling.get(key.toLowerCase()) ?? keysBySpelling.get(respell(key.toLowerCase()));
  };
}
