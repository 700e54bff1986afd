import { join } from "node:path";

export const REPO_ROOT = join(import.meta.dirname, "../../..");

/** The Pi that is installed in a folder. */
export function piCliIn(folder: string): string {
  return join(folder, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
}

export const PI_CLI = piCliIn(REPO_ROOT);

/** What `scripts/download.ts` fetches, so that no test needs the network. */
export const DOWNLOADS = join(REPO_ROOT, ".toolchain/downloads");
