import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { isTooOld, OLDEST_PI } from "@pi-consort/kit/pi-version";
import { failure } from "../errors.ts";
import type { Options } from "../options.ts";

const INSTALL = "Install it with `npm install -g @earendil-works/pi-coding-agent`, or give its path with --pi.";

export async function checkPi([program, ...args]: Options["pi"]): Promise<void> {
  const { stdout, stderr } = await promisify(execFile)(program, [...args, "--version"], { timeout: 60_000 }).catch(
    () => {
      throw failure(`Pi could not be run. ${INSTALL}`);
    },
  );
  const version = /\d+\.\d+\.\d+/.exec(stdout || stderr)?.[0] ?? "0";
  if (isTooOld(version)) {
    throw failure(`Pi ${version} is too old: this needs ${OLDEST_PI} or newer. ${INSTALL}`);
  }
}
