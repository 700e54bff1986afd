// Pi does not tell an extension why a built-in is inactive, so this reads Pi's command line again.
import { type ExtensionAPI, parseArgs } from "@earendil-works/pi-coding-agent";
import type { ExtensionParts } from "../registry.ts";

const USUAL_TOOLS = ["read", "bash", "edit", "write"];

/** Tells whether a flag, or an SDK host's `noTools`, left a built-in out. The other flags unregister their tools. */
export function createFlagCheck(pi: ExtensionAPI): ExtensionParts["isLeftOutByFlag"] {
  let flags: ReturnType<typeof parseArgs> | undefined;
  return (name, activeTools) => {
    flags ??= parseArgs(process.argv.slice(2));
    if (flags.noBuiltinTools || flags.tools?.includes(`-${name}`)) return true;
    const active = pi.getActiveTools();
    const hasUsualTools = USUAL_TOOLS.some((usual) => active.includes(usual) || activeTools.wasDeactivated(usual));
    return !hasUsualTools && !flags.tools && pi.getSettings().defaultTools === undefined;
  };
}
