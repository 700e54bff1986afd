import { estimateTokens, type ExtensionAPI, type ToolInfo } from "@earendil-works/pi-coding-agent";
import { count, cut, oneLine } from "@pi-consort/session-model/text";
import { matchesPattern } from "../policy/catalog.ts";
import { LOADER } from "../policy/on-demand.ts";
import type { Block } from "../policy/requirements.ts";
import { findToolChoice, formerSourceOf, isDeclarable, readSetAside, sourceOf } from "../policy/ungrouped-tools.ts";
import type { Registry } from "../registry.ts";

export interface Session {
  pi: ExtensionAPI;
  registry: Registry;
}

/** Something that the user can switch. */
export interface Target {
  kind: "toolset" | "source" | "tool";
  /** The toolset's id, or the source's or tool's name. */
  name: string;
  /** What to type for it: its name, or `kind:name` where that is taken. */
  id: string;
  label: string;
  description: string;
  tools: ToolInfo[];
  state: boolean | "mixed";
  block?: Block;
  /** It stands for its toolset, under the name of one of the tools. */
  isMember?: boolean;
  /** Set if all that is on of it is on demand. It is waiting until the last of its tools is loaded. */
  demand?: "waiting" | "loaded";
  /** Per request: what it costs now, or if off, what it would. */
  tokens: number;
}

function estimateToolTokens(tools: readonly ToolInfo[]): number {
  const each = tools.map(({ name, description, parameters, promptGuidelines = [] }) =>
    estimateTokens({
      role: "system",
      content: promptGuidelines.join("\n"),
      toolsAdded: [{ name, description, parameters }],
      timestamp: 0,
    }),
  );
  return each.reduce((sum, tokens) => sum + tokens, 0);
}

/** The estimate for all that the next request declares. */
export function activeTokens(pi: ExtensionAPI): number {
  const active = new Set(pi.getActiveTools());
  return estimateToolTokens(pi.getAllTools().filter(({ name }) => active.has(name)));
}

export function formatCost({ tokens, tools, block, demand }: Target): string {
  if (block?.kind === "unavailable") return "unavailable";
  if (tools.length === 0) return "no tools yet";
  if (demand === "waiting") return "on demand";
  return tokens === 0 ? "not declared" : `${demand ? "loaded, " : ""}~${count(tokens, "token")}`;
}

function formatNames(tools: readonly ToolInfo[], suffix = ""): string {
  return `${count(tools.length, "tool")}${suffix}${tools.length > 0 ? ": " : ""}${tools.map(({ name }) => name).join(", ")}`;
}

/** The declared toolsets, then each source of other tools, followed by those tools. */
export function listTargets({ pi, registry }: Session): Target[] {
  const blocks = registry.sync(pi);
  const { specs, owners } = registry.catalog;
  const { resolution } = registry.state;
  const active = new Set(pi.getActiveTools());
  const visible = pi
    .getAllTools()
    .filter(({ name, exposure }) => exposure !== "hidden" && !(name === LOADER && registry.loader?.isRegistered));
  const byToolset = Map.groupBy(visible, ({ name }) => owners.get(name)?.id);
  const isOn = (tool: ToolInfo): boolean => registry.isReachable(tool, active);
  const taken = new Set<string>();

  /** The tools that switching a target on would put in the model's list. */
  function wouldDeclare(kind: Target["kind"], tools: ToolInfo[]): ToolInfo[] {
    if (kind !== "source") return tools.filter(isDeclarable);
    const { activeTools, choices } = registry;
    const setAside = readSetAside(choices, tools);
    const comingBack = tools.filter(
      (tool) =>
        setAside.includes(tool.name) ||
        (activeTools.wasDeactivated(tool.name) && !findToolChoice(choices, tool)?.single),
    );
    return comingBack.length > 0 ? comingBack : tools.filter(isDeclarable);
  }

  function target(kind: Target["kind"], name: string, tools: ToolInfo[], rest: Partial<Target> = {}): Target {
    const on = tools.filter(isOn);
    const id = taken.has(name) ? `${kind}:${name}` : name;
    const state = on.length === tools.length ? true : on.length > 0 && "mixed";
    const declared = tools.filter((tool) => active.has(tool.name));
    const tokens = estimateToolTokens(on.length > 0 ? declared : wouldDeclare(kind, tools));
    const waiting = on.filter((tool) => resolution.waiting.has(tool.name));
    const isOnDemand = on.length > 0 && on.every((tool) => waiting.includes(tool) || resolution.loaded.has(tool.name));
    taken.add(id);
    return {
      kind,
      name,
      id,
      label: name,
      description: state === "mixed" ? formatNames(on, ` of ${tools.length} on`) : formatNames(tools),
      tools,
      state,
      demand: isOnDemand ? (waiting.length > 0 ? "waiting" : "loaded") : undefined,
      tokens,
      ...rest,
    };
  }

  const toolsets = [...specs.values()].map(({ id, label, description }) => {
    const tools = byToolset.get(id) ?? [];
    const block = blocks.get(id);
    const why =
      block?.kind === "unavailable" ? block.reason : block?.kind === "requires" ? `Requires ${block.id}.` : "";
    const text = [why, description ?? formatNames(tools)].filter(Boolean).join(" ");
    return target("toolset", id, tools, { label: label?.trim() || id, description: text, state: !block, block });
  });
  const ungrouped = byToolset.get(undefined) ?? [];
  // Where a tool and a source have the same name, the tool keeps the plain one.
  const singles = new Map(
    ungrouped.map((tool) => [
      tool,
      target("tool", tool.name, [tool], { description: oneLine(cut(tool.description, 300)) }),
    ]),
  );
  const sources = [...Map.groupBy(ungrouped, sourceOf)].flatMap(([source, tools]) => [
    target("source", source, tools),
    ...tools.flatMap((tool) => singles.get(tool) ?? []),
  ]);
  return [...toolsets, ...sources];
}

/** What release 0.1.0 meant by a source's name: the source that has another name now, or its tools that had this one. */
function findByFormerName(targets: readonly Target[], typed: string): Target[] {
  const name = typed.toLowerCase().replace(/^source:/, "");
  const hadName = (tool: ToolInfo): boolean => formerSourceOf(tool).toLowerCase() === name;
  const sources = targets.filter(({ kind, tools }) => kind === "source" && tools.every(hadName));
  const covered = new Set(sources.flatMap(({ tools }) => tools));
  const isRest = (tool: ToolInfo): boolean => hadName(tool) && !covered.has(tool);
  return [...sources, ...targets.filter(({ kind, tools }) => kind === "tool" && tools.every(isRest))];
}

/** A toolset also matches through its tools, if they all do. */
function findByPattern(targets: readonly Target[], pattern: string): Target[] {
  const matches = (name: string): boolean => matchesPattern(pattern, name);
  return targets.filter(
    ({ kind, name, tools }) =>
      matches(name) ||
      (pattern.startsWith(`${kind}:`) && matches(`${kind}:${name}`)) ||
      (kind === "toolset" && tools.length > 0 && tools.every((tool) => matches(tool.name))),
  );
}

/** What a name or pattern in a command stands for. Empty if it is unknown. */
export function findTargets(targets: readonly Target[], typed: string): Target[] {
  const target =
    targets.find(({ id }) => id === typed) ??
    targets.find(({ kind, name, id }) => `${kind}:${name}` === typed || id.toLowerCase() === typed.toLowerCase());
  if (target) return [target];
  return typed.includes("*") ? findByPattern(targets, typed) : findByFormerName(targets, typed);
}
