import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import type { Choices } from "../store/choices.ts";
import { LOADER } from "./on-demand.ts";
import type { Block } from "./requirements.ts";
import { BUILT_IN, findToolChoice, isDeclarable, sourceOf } from "./ungrouped-tools.ts";

/** What to do about one tool. Undefined leaves it as Pi and other extensions have it. */
export type Verdict = { kind: "mask"; refusal: string } | { kind: "declare" } | undefined;

export const DECLARE: Verdict = { kind: "declare" };

export const LOCKED: Verdict = { kind: "mask", refusal: "No tool can be used until the user picks a toolset profile." };

export function maskUntilLoaded({ name }: ToolInfo): Verdict {
  return { kind: "mask", refusal: `The tool "${name}" is not loaded. Call ${LOADER} with its name first.` };
}

function mask(tool: ToolInfo, toolset: string, why = "Only the user can switch it on."): Verdict {
  return { kind: "mask", refusal: `The tool "${tool.name}" can't be used: the toolset "${toolset}" is off. ${why}` };
}

/**
 * Only the user's own choice or saved default adds a built-in. A tool that is meant for
 * codemode or `tool_search` is never put in the model's list.
 */
function unmask(tool: ToolInfo, chosen: boolean): Verdict {
  return isDeclarable(tool) && (chosen || sourceOf(tool) !== BUILT_IN) ? DECLARE : undefined;
}

export function judgeToolsetMember(tool: ToolInfo, id: string, block: Block | undefined, chosen: boolean): Verdict {
  if (!block) return unmask(tool, chosen);
  if (block.kind === "requires") return mask(tool, id, `It requires "${block.id}", which is not on.`);
  return mask(tool, id, block.kind === "unavailable" ? block.reason : undefined);
}

export function judgeUngroupedTool(
  tool: ToolInfo,
  choices: Choices,
  isLeftOutByFlag: (name: string) => boolean,
): Verdict {
  const choice = findToolChoice(choices, tool);
  if (choice?.enabled === false) return mask(tool, choice.single ? tool.name : sourceOf(tool));
  return choice?.single ? unmask(tool, !choice.isDefault || !isLeftOutByFlag(tool.name)) : undefined;
}
