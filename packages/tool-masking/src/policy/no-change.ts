import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Choices } from "../store/choices.ts";
import type { ToolsetSpec } from "../types.ts";
import { isDeclarable } from "./ungrouped-tools.ts";

/** Whether a toolset is already as asked, and would still be after a restore. An entry would only outrank the settings. */
export function isAlready(
  pi: ExtensionAPI,
  { choices, wanted }: { choices: Choices; wanted: ReadonlySet<string> },
  spec: ToolsetSpec,
  enabled: boolean,
): boolean {
  // An allowlist hides the state that comes back when it ends, and a damaged entry needs replacing.
  if (choices.mode.allowlist || choices.isDamaged(spec.persistKey)) return false;
  if (wanted.has(spec.id) !== enabled || choices.resolve(spec) !== enabled) return false;
  if (!enabled) return true;
  const names = new Set(spec.names);
  const active = new Set(pi.getActiveTools());
  return pi.getAllTools().every((tool) => !names.has(tool.name) || !isDeclarable(tool) || active.has(tool.name));
}
