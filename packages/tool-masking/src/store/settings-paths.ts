import { homedir } from "node:os";
import { join } from "node:path";
import { expandPath } from "@pi-consort/kit/files/path-spelling";
import type { SettingsScope } from "../types.ts";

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
