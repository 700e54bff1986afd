// The checkout as others get it: a copy of its files, and a git URL.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { DOWNLOADS, REPO_ROOT } from "./paths.ts";
import { runOrThrow } from "./run.ts";
import type { Sandbox } from "./sandbox.ts";
import { runPiCommand } from "./tarball.ts";

const manifest = JSON.parse(readFileSync(join(REPO_ROOT, "package.json"), "utf8")) as { pi: { extensions: string[] } };

/** The folder names of the packages that are extensions, in the order of a git install. */
export const EXTENSIONS = manifest.pi.extensions.map((entry) => entry.split("/")[2] ?? "");

/** Makes a new repository of what git would commit, with the changes that are not committed yet. */
export async function copyCheckout(destination: string): Promise<void> {
  await runOrThrow("git", ["init", "--initial-branch=main", destination]);
  // To the new repository every file is untracked, so this works in an unpacked archive too.
  const args = [`--git-dir=${destination}/.git`, "--work-tree=.", "ls-files", "-z", "--others", "--exclude-standard"];
  const listing = await runOrThrow("git", args, { cwd: REPO_ROOT });
  for (const file of listing.split("\0").filter(Boolean)) cpSync(join(REPO_ROOT, file), join(destination, file));
}

export async function commitAll(sandbox: Sandbox, cwd: string): Promise<void> {
  sandbox.write(".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n");
  for (const args of [
    ["add", "."],
    ["commit", "-m", "Change"],
  ]) {
    await runOrThrow("git", args, { cwd, env: sandbox.env });
  }
}

/** Has Pi install the checkout by its git URL on loopback, and returns the source as Pi's settings have it. */
export async function installFromGit(sandbox: Sandbox, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const served = join(sandbox.root, "served");
  const repository = join(served, "owner/pi-consort");
  await copyCheckout(repository);
  await commitAll(sandbox, repository);
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const args = ["daemon", "--inetd", "--export-all", "--log-destination=none", `--base-path=${served}`];
    // Through pipes, since Windows can't hand a socket to a child.
    const git = spawn("git", args, { stdio: ["pipe", "pipe", "ignore"] });
    git.stdout.pipe(socket.on("error", () => git.kill())).pipe(git.stdin.on("error", () => undefined));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  sandbox.defer(() => void server.close());

  const source = `git:git://127.0.0.1:${(server.address() as AddressInfo).port}/owner/pi-consort`;
  // The cache is keyed by the registry that filled it.
  const registry = (await runOrThrow("npm", ["config", "get", "registry"], { cwd: sandbox.root })).trim();
  await runPiCommand(sandbox, ["install", source], {
    npm_config_cache: join(DOWNLOADS, "npm-cache"),
    npm_config_registry: registry,
    ...env,
  });
  return source;
}
