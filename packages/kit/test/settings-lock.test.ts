// These fail when Pi locks its settings in another way.
import { mkdirSync, rmdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { editJsonFile } from "../src/json-file/index.ts";
import { withSettingsLock } from "../src/pi-workarounds/settings-lock.ts";

const EDIT = [{ path: ["ours"], value: 1 }];

it("keeps Pi out of its settings while we hold the lock, also when they are a symlink", () => {
  const sandbox = useSandbox();
  const path = join(sandbox.agentDir, "settings.json");
  symlinkSync(sandbox.write("dotfiles/settings.json", {}), path);
  const errorsOfPi = () => SettingsManager.create(sandbox.cwd, sandbox.agentDir).drainErrors();
  expect(withSettingsLock(path, errorsOfPi)).toMatchObject([{ error: { code: "ELOCKED" } }]);
  expect(errorsOfPi()).toEqual([]);
});

it("leaves the file alone while Pi holds the lock, and then both saves are kept", async () => {
  const sandbox = useSandbox();
  const path = sandbox.write("agent/settings.json", {});
  const settings = SettingsManager.create(sandbox.cwd, sandbox.agentDir);
  settings.storage.withLock("global", () => {
    expect(() => editJsonFile(path, EDIT)).toThrow(`${path} is locked by another program`);
  });
  settings.setTheme("light");
  editJsonFile(path, EDIT);
  await settings.flush();
  expect(JSON.parse(sandbox.read("agent/settings.json"))).toEqual({ ours: 1, theme: "light" });
});

it("takes over a lock that a dead process left", () => {
  const sandbox = useSandbox();
  const path = sandbox.write("agent/settings.json", {});
  mkdirSync(`${path}.lock`);
  utimesSync(`${path}.lock`, 0, 0);
  editJsonFile(path, EDIT);
  expect(JSON.parse(sandbox.read("agent/settings.json"))).toEqual({ ours: 1 });
});

it("waits for a save that is under way, and reads the file only after it", () => {
  const sandbox = useSandbox();
  const path = sandbox.write("agent/settings.json", '{ "half');
  mkdirSync(`${path}.lock`);
  const pause = vi.spyOn(Atomics, "wait").mockImplementationOnce(() => {
    sandbox.write("agent/settings.json", { theme: "light" });
    rmdirSync(`${path}.lock`);
  });
  onTestFinished(() => pause.mockRestore());
  editJsonFile(path, EDIT);
  expect(JSON.parse(sandbox.read("agent/settings.json"))).toEqual({ ours: 1, theme: "light" });
});
