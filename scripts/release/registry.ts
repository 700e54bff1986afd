// The registry. Publishing goes through npm's own client, which also does the sign-in of trusted publishing.
import { execaSync } from "execa";
import semver from "semver";
import { output, succeeds } from "./programs.ts";

const OLDEST_NPM_WITH_TRUSTED_PUBLISHING = "11.5.1";

/** npm's own, which pnpm may not know of. */
let registry: string | undefined;

/** It asks with pnpm, which starts in a twentieth of npm's time. */
function view(spec: string, field: string): string[] {
  registry ??= output("npm", ["config", "get", "registry"]).trim();
  const args = ["view", spec, field, "--json", "--registry", registry];
  const { failed, stdout, message } = execaSync("pnpm", args, { reject: false });
  if (!failed) return stdout.trim() ? [JSON.parse(stdout) as unknown].flat(2).map(String) : [];
  if (/"code": "ERR_PNPM_FETCH_404"/.test(stdout)) return [];
  throw new Error(`Could not ask the registry about ${spec}:\n${message ?? ""}`);
}

export const fetchVersions = (name: string): string[] => view(name, "versions");

/** The commit that a version such as `@pi-consort/acp@0.2.0` was packed from. */
export const fetchCommit = (version: string): string | undefined =>
  view(version, "gitHead").find((commit) => /^[\da-f]{40,64}$/.test(commit));

/** An older npm would only say that nobody is logged in. */
export function requireTrustedPublishing(): void {
  const version = output("npm", ["--version"]).trim();
  if (semver.lt(version, OLDEST_NPM_WITH_TRUSTED_PUBLISHING)) {
    throw new Error(`Trusted publishing needs npm ${OLDEST_NPM_WITH_TRUSTED_PUBLISHING} or newer. This is ${version}.`);
  }
}

export const publishTarball = (tarball: string): boolean => succeeds("npm", ["publish", tarball, "--access", "public"]);
