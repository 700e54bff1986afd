import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { filesDir } from "../state.ts";

export const JOB_SUFFIX = ".video-job.json";

/** The files of the jobs that were paid for and not yet collected. */
export function waitingJobs(ctx: ExtensionContext): string[] {
  const folder = filesDir(ctx);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(JOB_SUFFIX)).map((name) => join(folder, name));
}
