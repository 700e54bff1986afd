// What a call may change.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { once } from "@pi-consort/kit/extension/once";
import { listToolPaths } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { pathArgument } from "@pi-consort/session-model/arguments";
import { READING_TOOLS, touchesNothing } from "@pi-consort/kit/pi-workarounds/harmless-tools";

/** The real paths of the files that its one path may name, or any file of the project. */
export type Target = string[] | "project";

const loadShell = once(() => import("@pi-consort/shell/read-only"));

/** Undefined for a call that only reads. */
export async function findTarget(
  pi: ExtensionAPI,
  toolName: string,
  input: Record<string, unknown>,
  cwd: string,
): Promise<Target | undefined> {
  if (READING_TOOLS.has(toolName) || touchesNothing(toolName)) return undefined;
  if (toolName === "bash" && typeof input.command === "string")
    return (await loadShell()).isReadOnlyCommand(input.command) ? undefined : "project";
  const named = toolName === "edit" || toolName === "write" ? pathArgument(input) : undefined;
  const paths = named ? listToolPaths(toolName, named, cwd) : [];
  if (paths.length > 0) return [...new Set(paths.map(followLinks))];
  return pi.getAllTools().find(({ name }) => name === toolName)?.annotations?.readOnlyHint ? undefined : "project";
}
