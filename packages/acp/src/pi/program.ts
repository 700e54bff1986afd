import { findProgram, isBatchFile } from "@pi-consort/kit/programs/find";
import { isTooOld, OLDEST_PI } from "@pi-consort/kit/extension/pi-version";
import { execa } from "execa";
import { failure } from "../errors.ts";
import { LINK, SKIP_CWD_VARIABLE } from "../link.ts";
import type { Options } from "../options.ts";
import { MIB } from "../lines.ts";

const INSTALL = "Install it with `npm install -g @earendil-works/pi-coding-agent`, or give its path with --pi.";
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

export async function checkPi(pi: Options["pi"]): Promise<void> {
  const { file, first, env } = findPi(pi);
  const options = { env, stdin: "ignore", timeout: 60_000, maxBuffer: MIB, killDescendants: true } as const;
  const result = await execa(file, [...first, "--version"], options).catch(() => undefined);
  if (!result) throw cannotRun();
  const version = /\d+\.\d+\.\d+/.exec(result.stdout || result.stderr)?.[0] ?? "0";
  if (isTooOld(version)) {
    throw failure(`Pi ${version} is too old: this needs ${OLDEST_PI} or newer. ${INSTALL}`);
  }
}
