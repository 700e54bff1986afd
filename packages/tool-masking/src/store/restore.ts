import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import { tell } from "@pi-consort/kit/commands/report";
import { oneLine } from "@pi-consort/session-model/text";
import { readTextFile } from "@pi-consort/kit/json-file/text-file";
import { isChoice } from "./choices.ts";
import { settingsPath } from "./settings-paths.ts";
import type { Registry } from "../registry.ts";
import type { ToolsetDefaults } from "../types.ts";

/** A quick look, so that a user with no defaults does not pay for loading the parser. */
function mayHaveDefaults(path: string): boolean {
  try {
    return /"toolset/i.test(readTextFile(path)?.text ?? "");
  } catch {
    return true;
  }
}

/** The files are read afresh, since Pi's copy misses what was saved after it started. */
async function readDefaultsFromFiles(
  pi: ExtensionAPI,
  registry: Registry,
  ctx: ExtensionContext,
): Promise<ToolsetDefaults> {
  const scopes = ctx.isProjectTrusted() ? (["global", "project"] as const) : (["global"] as const);
  const paths = scopes.map((scope) => settingsPath(scope, registry.folders, ctx.cwd)).filter(mayHaveDefaults);
  if (paths.length === 0) return {};
  const { formatProblems, readSettings, createTypoFinder } = await import("./read-settings.ts");
  const findIntendedKey = createTypoFinder(pi, registry);
  const reads = paths.map((path) => readSettings(path, findIntendedKey));
  const problems = reads.flatMap((read) => read.problems);
  if (problems.length > 0) tell(ctx, formatProblems(problems), "warning");
  return Object.fromEntries(reads.flatMap((read) => Object.entries(read.defaults)));
}

function findHostOnlyDefaults(pi: ExtensionAPI, fromFiles: ToolsetDefaults): ToolsetDefaults {
  const { toolsetDefaults } = pi.getSettings() as { toolsetDefaults?: unknown };
  const entries = Object.entries(isRecord(toolsetDefaults) ? toolsetDefaults : {});
  return Object.fromEntries(
    entries.flatMap(([key, value]) => (isChoice(value) && !Object.hasOwn(fromFiles, key) ? [[key, value]] : [])),
  );
}

export async function loadDefaults(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  registry: Registry,
): Promise<ToolsetDefaults> {
  const fromFiles = await readDefaultsFromFiles(pi, registry, ctx);
  if (!registry.context) registry.hostDefaults = findHostOnlyDefaults(pi, fromFiles);
  return { ...registry.hostDefaults, ...fromFiles };
}

/** Reads the settings and the branch again, and applies them. */
export async function restore(pi: ExtensionAPI, ctx: ExtensionContext, registry: Registry): Promise<void> {
  registry.restore(pi, ctx, await loadDefaults(pi, ctx, registry), (keys) => {
    const types = keys.map(oneLine).join(", ");
    tell(
      ctx,
      `This session has a damaged toolset entry (${types}). What it covers is off until you switch it on.`,
      "warning",
    );
  });
}
