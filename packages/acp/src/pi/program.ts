import { findProgram, isBatchFile } from "@pi-consort/kit/programs/find";
import { failure } from "../errors.ts";
import { LINK, SKIP_CWD_VARIABLE } from "../link.ts";
import type { Options } from "../options.ts";

export const INSTALL = "Install it with `npm install -g @earendil-works/pi-coding-agent`, or give its path with --pi.";
export const cannotRun = (): Error => failure(`Pi could not be run. ${INSTALL}`);

export interface PiProgram {
  file: string;
  /** The arguments that come before Pi's own. */
  first: string[];
  env: NodeJS.ProcessEnv;
}

/** How to start Pi, which on Windows is `pi.cmd`. */
export function findPi([command, ...first]: Options["pi"]): PiProgram {
  const file = findProgram(command, process.cwd());
  if (file === undefined) throw cannotRun();
  return { file, first, env: isBatchFile(file) ? { [SKIP_CWD_VARIABLE]: LINK, ...process.env } : process.env };
}
