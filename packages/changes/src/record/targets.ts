// What a call may change.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { followLinks } from "@pi-consort/kit/files/follow-links";
import { once } from "@pi-consort/kit/extension/once";
import { resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { pathArgument } from "@pi-consort/session-model/arguments";
import { READING_TOOLS, touchesNothing } from "@pi-consort/kit/pi-workarounds/harmless-tools";

/** One file by its real path, or any file of the project. */
export type Target = { file: string } | "project";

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
  const path = named && resolveToolPath(cwd, named);
  if (path) return { file: followLinks(path) };
  return pi.getAllTools().find(({ name }) => name === toolName)?.annotations?.readOnlyHint ? undefined : "project";
}
