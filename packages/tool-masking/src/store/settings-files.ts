// Where Pi's settings files are, and the defaults that a session takes from them.
import { homedir } from "node:os";
import { join } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { tell } from "@pi-consort/kit/commands/report";
import { expandPath } from "@pi-consort/kit/files/path-spelling";
import { readTextFile } from "@pi-consort/kit/json-file/text-file";
import { isRecord } from "@pi-consort/session-model/record";
import type { Catalog } from "../policy/catalog.ts";
import type { SettingsScope, ToolsetDefaults } from "../types.ts";
import { isChoice } from "./choices.ts";

export interface PiFolders {
  agentDir: string;
  /** The name of Pi's folder in a project. */
  projectDirName: string;
}

/**
 * The folders of a stock Pi. The library can't ask Pi, because plain JavaScript that imports Pi gets a second copy of
 * it, or none. The `/toolsets` extension can ask, and corrects this for a rebranded Pi.
 */
export function defaultPiFolders(): PiFolders {
  const configured = expandPath(process.env.PI_CODING_AGENT_DIR ?? "");
  return { agentDir: configured || join(homedir(), ".pi", "agent"), projectDirName: ".pi" };
}

export function settingsPath(scope: SettingsScope, { agentDir, projectDirName }: PiFolders, cwd: string): string {
  return join(scope === "global" ? agentDir : join(cwd, projectDirName), "settings.json");
}

export function trustedScopes(ctx: ExtensionContext): SettingsScope[] {
  return ctx.isProjectTrusted() ? ["global", "project"] : ["global"];
}

/** The valid defaults in settings that are already parsed. Never throws. */
export function parseToolsetDefaults(settings: unknown): ToolsetDefaults {
  const section = isRecord(settings) ? settings.toolsetDefaults : undefined;
  const entries = Object.entries(isRecord(section) ? section : {});
  return Object.fromEntries(
    entries.flatMap(([key, value]) => (isChoice(value) ? [[key, { enabled: value.enabled }]] : [])),
  );
}

/** A quick look, so that a user with no defaults does not pay for loading the parser. */
function mayHaveDefaults(path: string): boolean {
  try {
    return /"toolset/i.test(readTextFile(path)?.text ?? "");
  } catch {
    return true;
  }
}

/** Reads the files afresh, since Pi's copy misses what was saved after it started. Warns of their problems. */
export async function loadDefaults(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { folders, catalog }: { folders: PiFolders; catalog: Catalog },
): Promise<ToolsetDefaults> {
  const paths = trustedScopes(ctx)
    .map((scope) => settingsPath(scope, folders, ctx.cwd))
    .filter(mayHaveDefaults);
  if (paths.length === 0) return {};
  const { formatProblems, readSettings, createTypoFinder } = await import("./read-settings.ts");
  const findIntendedKey = createTypoFinder(pi, catalog);
  const reads = paths.map((path) => readSettings(path, findIntendedKey));
  const problems = reads.flatMap((read) => read.problems);
  if (problems.length > 0) tell(ctx, formatProblems(problems), "warning");
  return Object.fromEntries(reads.flatMap((read) => Object.entries(read.defaults)));
}
