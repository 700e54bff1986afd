import { homedir } from "node:os";
import { join } from "node:path";
import type { SettingsScope } from "../types.ts";

export interface PiFolders {
  agentDir: string;
  /** The name of Pi's folder in a project. */
  projectDirName: string;
}

/**
 * Stock Pi's. The library can't ask: imported as plain JavaScript, it would load a second Pi, or find none.
 * The `/toolsets` extension can, and corrects this for a rebranded Pi.
 */
export function defaultPiFolders(): PiFolders {
  const configured = process.env.PI_CODING_AGENT_DIR?.replace(/^~(?=$|[\\/])/, homedir);
  return { agentDir: configured || join(homedir(), ".pi", "agent"), projectDirName: ".pi" };
}

export function settingsPath(scope: SettingsScope, { agentDir, projectDirName }: PiFolders, cwd: string): string {
  return join(scope === "global" ? agentDir : join(cwd, projectDirName), "settings.json");
}
