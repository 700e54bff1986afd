import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { isDeclarable } from "./policy/ungrouped-tools.ts";
import type { Registry } from "./registry.ts";

/** Leaves out what would be off anyway: Pi's spare tools, and toolsets that are unavailable or start off. */
function countSwitchedOff(pi: ExtensionAPI, { activeTools, catalog, state }: Registry): number {
  const { waiting } = state.resolution;
  if (activeTools.refusals.size === 0) return 0;
  return pi.getAllTools().filter((tool) => {
    if (!activeTools.refusals.has(tool.name) || waiting.has(tool.name) || tool.exposure === "hidden") return false;
    const owner = catalog.owners.get(tool.name);
    if (owner) return owner.defaultEnabled !== false && !state.wanted.has(owner.id);
    return activeTools.wasDeactivated(tool.name) || !isDeclarable(tool);
  }).length;
}

/** Undefined while all is as Pi and the extensions have it. */
function formatFooter(pi: ExtensionAPI, registry: Registry): string | undefined {
  if (registry.state.isLocked) return "tools: all off, unknown profile";
  const { choices } = registry;
  const { waiting } = registry.state.resolution;
  const off = countSwitchedOff(pi, registry);
  const parts = [
    choices.profile && `profile ${choices.profile}${choices.hasLeftProfile ? ", changed" : ""}`,
    choices.mode.allowlist && "focus",
    off > 0 && `${off} off`,
    waiting.size > 0 && `${waiting.size} on demand`,
  ].filter(Boolean);
  return parts.length > 0 ? `tools: ${parts.join(" · ")}` : undefined;
}

export function showFooter(pi: ExtensionAPI, registry: Registry): void {
  let shown: string | undefined;
  registry.onSync(() => {
    const text = formatFooter(pi, registry);
    if (text === shown || !registry.context) return;
    shown = text;
    registry.context.ui.setStatus("toolsets", text);
  });
}
