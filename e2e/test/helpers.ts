import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { addTarball, REPO_ROOT, runOrThrow, useSandbox } from "@pi-consort/testkit";
import { FakeXai } from "@pi-consort/testkit/fake-xai";
import { piCliIn } from "@pi-consort/testkit/paths";
import { inject } from "vitest";

export const TARBALLS = inject("tarballs");
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
export const manifestOf = (name) => readJson(REPO_ROOT, "packages", name, "package.json");
export const PUBLISHED = readdirSync(join(REPO_ROOT, "packages")).filter(
  (name) => existsSync(join(REPO_ROOT, "packages", name, "package.json")) && !manifestOf(name).private,
);
export const piFolder = (age) => join(inject("outside"), age);

/** A sandbox whose Pi was installed by npm, outside the checkout. */
export function useOutside(age = "current") {
  const sandbox = useSandbox();
  sandbox.piCli = piCliIn(piFolder(age));
  // Pi 1.9 first plays an intro, which takes the keys.
  sandbox.write("agent/settings.json", { radiusIntroShown: true });
  return sandbox;
}

export async function install(sandbox, names) {
  const folders = {};
  for (const name of names) folders[name] = await addTarball(sandbox, name, TARBALLS[name]);
  return folders;
}

/** The builds that the tarballs were packed from, for a test that need not wait for an install. */
export const built = (...names) => names.map((name) => join(REPO_ROOT, "packages", name));

export function npm(sandbox, cwd, ...args) {
  return runOrThrow("npm", [...args, "--offline", "--no-audit"], { cwd, env: sandbox.env });
}

export function changeSettings(sandbox, change) {
  const settings = readJson(sandbox.agentDir, "settings.json");
  sandbox.write("agent/settings.json", { ...settings, ...change(settings) });
}

/** Starts a fake xAI, and gives the environment that points xai-oauth at it. */
export async function useFakeXai(sandbox) {
  const fake = await new FakeXai().start();
  sandbox.defer(() => fake.stop());
  // The real floor would keep /xai-usage out of the proxy.
  fake.versionFloor = "0.0.0";
  const env = { PI_XAI_API_URL: fake.apiUrl, PI_XAI_PROXY_URL: `${fake.url}/proxy/v1`, PI_XAI_ISSUER: fake.url };
  return { fake, env };
}

/** Pi has no command that refreshes a catalog offline, or that switches the model without a picker. */
export function modelCommands(sandbox) {
  return sandbox.write(
    "model-commands.mjs",
    `export default (pi) => pi.registerCommand("use", { async handler(name, { modelRegistry, ui }) {
       const [provider, id] = name.split("/");
       await modelRegistry.refresh({ providers: [provider], allowNetwork: true });
       ui.notify("Using " + name + ": " + await pi.setModel(modelRegistry.find(provider, id)));
     } });`,
  );
}
