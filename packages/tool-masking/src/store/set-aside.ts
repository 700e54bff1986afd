// A source that goes off sets aside its tools that were on by their own choice. They come back with it.
import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { listSourceNames } from "../policy/ungrouped-tools.ts";
import type { Choices } from "./choices.ts";
import { setAsideKey } from "./entry-types.ts";

export function readSetAside(choices: Choices, sourceTools: readonly ToolInfo[]): string[] {
  const stored = listSourceNames(sourceTools).map((source) => choices.entries.get(setAsideKey(source)));
  const names: unknown[] = stored.find(Array.isArray) ?? [];
  return names.filter((name) => typeof name === "string");
}

export function storeSetAside(
  pi: ExtensionAPI,
  choices: Choices,
  source: { name: string; tools: readonly ToolInfo[] },
  names: string[],
): void {
  if (names.length + readSetAside(choices, source.tools).length > 0)
    choices.append(pi, setAsideKey(source.name), names);
}
