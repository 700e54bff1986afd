import { isTooOld, OLDEST_PI } from "@pi-consort/kit/extension/pi-version";
import { runProgram } from "@pi-consort/kit/programs/run";
import { failure } from "../errors.ts";
import { MIB } from "../lines.ts";
import type { Options } from "../options.ts";
import { cannotRun, findPi, INSTALL } from "./program.ts";

export async function checkPi(pi: Options["pi"]): Promise<void> {
  const { file, first, env } = findPi(pi);
  const options = { cwd: process.cwd(), env, timeout: 60_000, maxBuffer: MIB };
  const result = await runProgram(file, [...first, "--version"], options).catch(() => undefined);
  if (result?.code !== 0) throw cannotRun();
  const version = /\d+\.\d+\.\d+/.exec(result.stdout || result.stderr)?.[0] ?? "0";
  if (isTooOld(version)) {
    throw failure(`Pi ${version} is too old: this needs ${OLDEST_PI} or newer. ${INSTALL}`);
  }
}
