// A tool on demand is on, but the model gets it only after it has asked for it with `load_tools`.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import type { Choices } from "../store/choices.ts";
import { LOADED_ENTRY, onDemandKey } from "../store/entry-types.ts";
import type { ToolsetSpec } from "../types.ts";
import { findPatternKeys } from "./patterns.ts";
import { sourceOf } from "./ungrouped-tools.ts";

export const LOADER = "load_tools";

/** What offers `load_tools`. Only the `/toolsets` extension has one; without it, a tool on demand is simply on. */
export interface Loader {
  /** Whether `load_tools` is in Pi's registry and is ours. */
  readonly isRegistered: boolean;
  /** Whether flags leave it out, or another extension has its name. Known from the first offer on. */
  readonly isRefused: boolean;
  /** Set while it is offered. */
  readonly declaration: Pick<ToolInfo, "name" | "description" | "parameters"> | undefined;
  /** Offers these tools, or with none withdraws `load_tools`. False if Pi won't have it. */
  offer(tools: readonly ToolInfo[]): boolean;
}

/** The first of the keys that the branch has a choice for, or else the first that has a default. */
export function readOnDemand(choices: Choices, keys: readonly string[]): boolean {
  const stored = [...keys.map((key) => choices.chosen(key)), ...keys.map((key) => choices.defaults[key]?.enabled)];
  return stored.find((choice) => choice !== undefined) ?? false;
}

export function isOnDemand(choices: Choices, tool: ToolInfo, owner?: ToolsetSpec): boolean {
  if (owner) return readOnDemand(choices, [onDemandKey("toolset", owner.id)]);
  return readOnDemand(choices, [onDemandKey("tool", tool.name), ...listWiderKeys(choices, tool)]);
}

/** What decides for a tool that has no on-demand choice of its own. */
export function listWiderKeys(choices: Choices, tool: ToolInfo): string[] {
  const source = sourceOf(tool);
  return [
    onDemandKey("source", source),
    ...findPatternKeys(choices, "demand", "tool", tool.name),
    ...findPatternKeys(choices, "demand", "source", source),
  ];
}

export function readLoaded(choices: Choices): string[] {
  const stored = choices.entries.get(LOADED_ENTRY);
  return Array.isArray(stored) ? stored.filter((name) => typeof name === "string") : [];
}
