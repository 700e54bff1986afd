import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PI_CLI, REPO_ROOT } from "./launch.ts";
import { type Finished, run } from "./run.ts";
import type { Sandbox } from "./sandbox.ts";

function check({ code, stdout, stderr }: Finished, what: string): void {
  if (code !== 0) throw new Error(`${what} failed:\n${stdout}\n${stderr}`);
}

/** Packs a built package, such as `tool-masking`, into the sandbox, and returns the tarball's path. */
export async function packTarball(sandbox: Sandbox, name: string): Promise<string> {
  const destination = join(sandbox.root, "tarballs", name);
  const cwd = join(REPO_ROOT, "packages", name);
  check(await run("pnpm", ["pack", "--pack-destination", destination], { cwd }), `Packing ${name}`);
  return join(destination, ...readdirSync(destination));
}

/** Installs a package's tarball as a user does, with npm offline and no peers beside it. Returns its folder. */
export async function installTarball(sandbox: Sandbox, name: string): Promise<string> {
  const source = `npm:@pi-consort/${name}@file:${await packTarball(sandbox, name)}`;
  const env = { ...sandbox.env, npm_config_offline: "true", npm_config_audit: "false" };
  check(await run(process.execPath, [PI_CLI, "install", source], { cwd: sandbox.cwd, env }), `Installing ${name}`);
  return join(sandbox.agentDir, "npm/node_modules/@pi-consort", name);
}
