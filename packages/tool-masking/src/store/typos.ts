import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { nearest } from "@pi-consort/kit/nearest";
import { BUILT_IN, sourceOf } from "../policy/ungrouped-tools.ts";
import type { Registry } from "../registry.ts";
import { sourceKey, toolKey } from "./entry-types.ts";

const PREFIXES = [toolKey(""), sourceKey(""), "toolset-state:"];

/** Whether `typed` is `name` with a letter missing or two swapped. More letters may be another tool: `lsp`, `edits`. */
function isMistyped(typed: string, name: string): boolean {
  return Array.from(name).some((letter, at) => {
    const [head, tail] = [name.slice(0, at), name.slice(at + 1)];
    return typed === head + tail || typed === head + tail.slice(0, 1) + letter + tail.slice(1);
  });
}

/** Finds the key that was meant. A key may well be for an extension that is not loaded, so only sure typos count. */
export function createTypoFinder(pi: ExtensionAPI, { catalog }: Registry): (key: string) => string | undefined {
  const meant = new Map<string, string>();
  const add = (right: string, ...typos: string[]): void => {
    for (const typo of [right, ...typos]) meant.set(typo.toLowerCase(), right);
  };
  const tools = pi.getAllTools();
  for (const tool of tools) {
    const owner = catalog.owners.get(tool.name);
    add(owner?.persistKey ?? toolKey(tool.name), tool.name, toolKey(tool.name));
    add(sourceKey(sourceOf(tool)), sourceOf(tool));
  }
  for (const { id, persistKey } of catalog.specs.values()) add(persistKey, id);
  const right = new Set(meant.values());
  const builtIns = tools.filter((tool) => sourceOf(tool) === BUILT_IN).map(({ name }) => name);

  function respelled(key: string): string {
    const split = key.indexOf(":") + 1;
    const prefix = nearest(key.slice(0, split), PREFIXES);
    if (!prefix) return key;
    const name = key.slice(split);
    return prefix + ((prefix === toolKey("") && builtIns.find((one) => isMistyped(name, one))) || name);
  }
  return (key) => {
    if (right.has(key)) return undefined;
    return meant.get(key.toLowerCase()) ?? meant.get(respelled(key.toLowerCase()));
  };
}
