import { isTooOld, OLDEST_PI } from "@pi-consort/kit/extension/pi-version";
import { execa } from "execa";
import { failure } from "../errors.ts";
import { MIB } from "../lines.ts";
import type { Options } from "../options.ts";
import { cannotRun, findPi, INSTALL } from "./program.ts";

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
