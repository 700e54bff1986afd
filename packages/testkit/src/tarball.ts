import { readdirSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "./paths.ts";
import { runOrThrow } from "./run.ts";
import type { Sandbox } from "./sandbox.ts";

/** Packs a built package, such as `tool-masking`, into the sandbox, and returns the tarball's path. */
export async function packTarball(sandbox: Sandbox, name: string): Promise<string> {
  const destination = join(sandbox.root, "tarballs", name);
  await runOrThrow("pnpm", ["pack", "--pack-destination", destination], { cwd: join(REPO_ROOT, "packages", name) });
  return join(destination, ...readdirSync(destination));
}

/** Runs one of Pi's package commands, with npm offline unless `env` says otherwise. */
export function runPiCommand(sandbox: Sandbox, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const npm = { npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" };
  return runOrThrow(process.execPath, [sandbox.piCli, ...args], {
    cwd: sandbox.cwd,
    env: { ...sandbox.env, ...npm, ...env },
  });
}

/** Installs a package's tarball as a user does, with no peers beside it. Returns its folder. */
export async function installTarball(sandbox: Sandbox, name: string, tarball?: string): Promise<string> {
  const file = tarball ?? (await packTarball(sandbox, name));
  await runPiCommand(sandbox, ["install", `npm:@pi-consort/${name}@file:${file}`]);
  return join(sandbox.agentDir, "npm/node_modules/@pi-consort", name);
}
