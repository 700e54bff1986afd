// Ungrouped tools are those in no declared toolset. The user switches them by source or singly.
import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { sourceName } from "@pi-consort/kit/source-name";
import type { Choices } from "../store/choices.ts";
import { setAsideKey, sourceKey, toolKey } from "../store/entry-types.ts";

export const BUILT_IN = "builtin";

/** `builtin`, `mcp:<server>`, or an extension's name. */
export function sourceOf({ namespace, sourceInfo }: ToolInfo): string {
  if (namespace?.name.startsWith("mcp__")) return `mcp:${namespace.name.slice("mcp__".length)}`;
  return sourceInfo.path === "builtin:mcp" ? "mcp" : sourceName(sourceInfo);
}

/** Whether the model gets it in its tool list, rather than through codemode or `tool_search`. */
export const isDeclarable = ({ exposure }: ToolInfo): boolean => exposure === "direct" || exposure === "model-only";

export interface UngroupedChoice {
  enabled: boolean;
  /** Whether it names the tool, rather than its source. */
  single: boolean;
  isDefault: boolean;
}

/** The first of: a focus; the branch; the settings. In each, the tool comes before its source. */
export function findUngroupedChoice(choices: Choices, source: string, tool?: string): UngroupedChoice | undefined {
  const find = (read: (key: string) => boolean | undefined, isDefault: boolean): UngroupedChoice | undefined => {
    const own = tool === undefined ? undefined : read(toolKey(tool));
    const enabled = own ?? read(sourceKey(source));
    return enabled === undefined ? undefined : { enabled, single: own !== undefined, isDefault };
  };
  const { others } = choices.mode;
  const outsideFocus = others && source !== BUILT_IN ? { enabled: false, single: false, isDefault: false } : undefined;
  return (
    find((key) => others?.[key], false) ??
    outsideFocus ??
    find((key) => choices.chosen(key), false) ??
    find((key) => choices.defaults[key]?.enabled, true)
  );
}

/** The tools that were on by their own choice when their source went off, and come back with it. */
export function toolsSetAside(choices: Choices, source: string): string[] {
  const names = choices.entries.get(setAsideKey(source));
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

export function setToolsAside(pi: ExtensionAPI, choices: Choices, source: string, names: string[]): void {
  if (names.length + toolsSetAside(choices, source).length > 0) choices.append(pi, setAsideKey(source), names);
}
