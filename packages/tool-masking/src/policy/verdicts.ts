// Decides what happens to each tool. It changes nothing; `guard/active-tools.ts` applies the result.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import type { Choices } from "../store/choices.ts";
import { isOnDemandKey, isUngroupedKey } from "../store/entry-types.ts";
import type { ToolsetSpec } from "../types.ts";
import { isOnDemand, LOADER, readLoaded } from "./on-demand.ts";
import { findPatternOff } from "./patterns.ts";
import type { Block } from "./requirements.ts";
import { findToolChoice, isBuiltIn, isDeclarable, sourceOf } from "./ungrouped-tools.ts";

export type Verdict = { kind: "mask"; refusal: string } | { kind: "declare" };

export interface Policy {
  choices: Choices;
  /** Each tool's toolset, by the tool's name. */
  owners: ReadonlyMap<string, ToolsetSpec>;
  /** The toolsets that are off, by id. */
  blocks: ReadonlyMap<string, Block>;
  isLocked: boolean;
  /** The refusals of the Pi that started this one, by tool. */
  inherited: ReadonlyMap<string, string>;
  /** Whether the model can be given `load_tools`. Without it, a tool on demand is simply on. */
  canLoad: boolean;
  isActiveByItself: (name: string) => boolean;
  isLeftOutByFlag: (name: string) => boolean;
}

export interface Resolution {
  /** By tool name. A tool with no verdict stays as Pi and other extensions have it. */
  verdicts: ReadonlyMap<string, Verdict>;
  /** The tools on demand that the model may load, by name. */
  waiting: ReadonlyMap<string, ToolInfo>;
  /** The tools on demand that it has loaded. */
  loaded: ReadonlySet<string>;
}

const DECLARE: Verdict = { kind: "declare" };

const USER_ONLY = "Only the user can switch it on.";

const mask = (refusal: string): Verdict => ({ kind: "mask", refusal });

function maskAsOff(tool: ToolInfo, toolset: string, why = USER_ONLY): Verdict {
  return mask(`The tool "${tool.name}" can't be used: the toolset "${toolset}" is off. ${why}`);
}

function resolveMember(tool: ToolInfo, { id, persistKey }: ToolsetSpec, policy: Policy): Verdict | undefined {
  const { choices, blocks, isLeftOutByFlag } = policy;
  const block = blocks.get(id);
  if (block?.kind === "requires") return maskAsOff(tool, id, `It requires "${block.id}", which is not on.`);
  if (block) return maskAsOff(tool, id, block.kind === "unavailable" ? block.reason : undefined);
  const offIn = [findPatternOff(choices, "tool", tool.name), findPatternOff(choices, "toolset", id)];
  const isOffByPattern = offIn.includes("branch") || (offIn.includes("defaults") && !choices.defaults[persistKey]);
  if (isOffByPattern && !choices.mode.allowlist && !choices.chosen(persistKey)) return maskAsOff(tool, id);
  if (!isDeclarable(tool)) return undefined;
  if (choices.mode.allowlist || choices.chosen(persistKey) || !isBuiltIn(tool)) return DECLARE;
  // A toolset that is merely on by default adds no built-in.
  return choices.defaults[persistKey]?.enabled && !isLeftOutByFlag(tool.name) ? DECLARE : undefined;
}

function resolveUngrouped(tool: ToolInfo, { choices, isLeftOutByFlag }: Policy): Verdict | undefined {
  const choice = findToolChoice(choices, tool);
  if (choice?.enabled === false)
    return choice.single ? mask(`The tool "${tool.name}" is off. ${USER_ONLY}`) : maskAsOff(tool, sourceOf(tool));
  if (!choice?.single || !isDeclarable(tool)) return undefined;
  return choice.isDefault && isBuiltIn(tool) && isLeftOutByFlag(tool.name) ? undefined : DECLARE;
}

export function resolveVerdicts(tools: readonly ToolInfo[], policy: Policy): Resolution {
  const { choices, owners } = policy;
  // Most sessions have neither kind of choice, and so need not look up each tool's source for each request.
  const keys = [...choices.entries.keys(), ...Object.keys(choices.defaults)];
  const hasUngrouped = choices.mode.others !== undefined || keys.some(isUngroupedKey);
  const hasOnDemand = policy.canLoad && keys.some(isOnDemandKey);
  const everLoaded = new Set(readLoaded(choices));

  const verdicts = new Map<string, Verdict>();
  const waiting = new Map<string, ToolInfo>();
  const loaded = new Set<string>();
  for (const tool of tools) {
    const { name } = tool;
    const owner = owners.get(name);
    let verdict: Verdict | undefined;
    const inherited = policy.inherited.get(name);
    if (inherited !== undefined) verdict = mask(inherited);
    else if (policy.isLocked) verdict = mask("No tool can be used until the user picks a toolset profile.");
    else if (owner) verdict = resolveMember(tool, owner, policy);
    else if (hasUngrouped) verdict = resolveUngrouped(tool, policy);

    if (hasOnDemand && tool.exposure !== "hidden" && name !== LOADER && isOnDemand(choices, tool, owner)) {
      // Only a tool that would be on anyway counts, so that loading never gives the model more than the user did.
      const isOn = verdict ? verdict.kind === "declare" : !isDeclarable(tool) || policy.isActiveByItself(name);
      if (isOn && everLoaded.has(name)) {
        loaded.add(name);
        verdict = DECLARE;
      } else if (isOn) {
        waiting.set(name, tool);
        verdict = mask(`The tool "${name}" is not loaded. Call ${LOADER} with its name first.`);
      }
    }
    if (verdict) verdicts.set(name, verdict);
  }
  if (waiting.size > 0) verdicts.set(LOADER, DECLARE);
  return { verdicts, waiting, loaded };
}
