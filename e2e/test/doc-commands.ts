import { existsSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runOrThrow } from "@pi-consort/testkit";
import { docExample } from "@pi-consort/testkit/doc-example";
import { manifestOf, TARBALLS } from "./helpers.ts";

/** Runs a page's `pi` and `npm` commands in bash, as a reader does after the README's `scripts/pack`. */
export async function runDocCommands(sandbox, commands, cwd = sandbox.cwd) {
  // The global setup has run scripts/pack already, so link its folder to where the README puts it.
  const [, folder] = /^scripts\/pack ~\/(\w+)\n$/.exec(docExample("README.md", "scripts/pack"));
  const link = join(sandbox.root, folder);
  if (!existsSync(link)) symlinkSync(dirname(TARBALLS.acp), link, "junction");

  const script = commands.replace(/(?<=pi-consort-([a-z-]+)-)VERSION/g, (_word, name) => manifestOf(name).version);
  const npm = { npm_config_offline: "true", npm_config_audit: "false", npm_config_prefix: sandbox.root };
  await runOrThrow("bash", ["-ec", `pi() { node "$PI_CLI" "$@"; }\n${script}`], {
    cwd,
    env: { ...sandbox.env, ...npm, PI_CLI: sandbox.piCli },
  });
}
