// Ungrouped tools are those in no declared toolset. The user switches them by source or singly.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { formerSourceName, sourceName } from "@pi-consort/kit/extension/source-name";
import { isStandIn } from "@pi-consort/kit/extension/stand-ins";
import { findMcpSource } from "../pi-workarounds/tool-sources.ts";
import type { Choices } from "../store/choices.ts";
import { setAsideKey, sourceKey, toolKey } from "../store/entry-types.ts";
import { findPatternOff } from "./patterns.ts";

export const BUILT_IN = "builtin";

export const isBuiltIn = (tool: ToolInfo): boolean =>
  isStandIn(tool) || (tool.sourceInfo.source === BUILT_IN && !findMcpSource(tool));

/** `builtin`, `mcp:<server>`, or an extension's name. */
export const sourceOf = (tool: ToolInfo): string =>
  isBuiltIn(tool) ? BUILT_IN : (findMcpSource(tool) ?? sourceName(tool.sourceInfo));

/** What release 0.1.0 called the tool's source, and so what a stored choice may still call it. */
export const formerSourceOf = (tool: ToolInfo): string =>
  isBuiltIn(tool) ? BUILT_IN : (findMcpSource(tool) ?? formerSourceName(tool.sourceInfo));

/** The name of the source that the tools come from, and then its former name if they all had the same. */
function listSourceNames(tools: readonly ToolInfo[]): string[] {
  const former = new Set(tools.map(formerSourceOf));
  return [...new Set([...tools.slice(0, 1).map(sourceOf), ...(former.size === 1 ? former : [])])];
}

/** Whether the model gets it in its tool list, rather than through codemode or `tool_search`. */
export const isDeclarable = ({ exposure }: ToolInfo): boolean => exposure === "direct" || exposure === "model-only";

type Layer = "focus" | "branch" | "defaults";

export interface UngroupedChoice {
  enabled: boolean;
  /** Whether it names the tool, rather than its source. */
  single: boolean;
  /** Whether it comes from the settings. */
  isDefault: boolean;
}

/** The first of: a focus; the branch; the settings. In each, the tool comes before its source, and a name before a pattern. */
function findChoice(choices: Choices, sourceNames: readonly string[], tool?: string): UngroupedChoice | undefined {
  const { others } = choices.mode;
  const toolOff = tool === undefined ? undefined : findPatternOff(choices, "tool", tool);
  const sourceOff = findPatternOff(choices, "source", sourceNames[0] ?? "");
  const findIn = (read: (key: string) => boolean | undefined, layer: Layer): UngroupedChoice | undefined => {
    const whole = sourceNames.map((name) => read(sourceKey(name))).find((choice) => choice !== undefined);
    // A focus on a source leaves off what was off in it.
    const isToolOff = toolOff === layer || (toolOff && layer === "focus" && whole);
    const own = tool === undefined ? undefined : (read(toolKey(tool)) ?? (isToolOff ? false : undefined));
    const enabled = own ?? whole ?? (sourceOff === layer ? false : undefined);
    return enabled === undefined ? undefined : { enabled, single: own !== undefined, isDefault: layer === "defaults" };
  };
  const isOutsideFocus = others !== undefined && sourceNames[0] !== BUILT_IN;
  return (
    findIn((key) => others?.[key], "focus") ??
    (isOutsideFocus ? { enabled: false, single: false, isDefault: false } : undefined) ??
    findIn((key) => choices.chosen(key), "branch") ??
    findIn((key) => choices.defaults[key]?.enabled, "defaults")
  );
}

export function findToolChoice(choices: Choices, tool: ToolInfo): UngroupedChoice | undefined {
  return findChoice(choices, [sourceOf(tool), formerSourceOf(tool)], tool.name);
}

/** The choice for a source as a whole, given its tools. */
export function findSourceChoice(choices: Choices, tools: readonly ToolInfo[]): UngroupedChoice | undefined {
  return findChoice(choices, listSourceNames(tools));
}

/** The tools that were on by their own choice when their source went off. They come back with it. */
export function readSetAside(choices: Choices, sourceTools: readonly ToolInfo[]): string[] {
  const stored = listSourceNames(sourceTools).map((source) => choices.entries.get(setAsideKey(source)));
  const names: unknown[] = stored.find(Array.isArray) ?? [];
  return names.filter((name) => typeof name === "string");
}
