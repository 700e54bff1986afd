import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import { afterEach, expect, it, vi } from "vitest";
import { findGit, findProgram, isBatchFile } from "../src/programs/find.ts";
import { retryWhileOpen } from "../src/files/retry-while-open.ts";

const realPlatform = process.platform;
const setPlatform = (value) => Object.defineProperty(process, "platform", { value });
afterEach(() => void setPlatform(realPlatform));

it("on Windows, finds a program on PATH or by its path, and never by its name in the working folder", () => {
  const sandbox = useSandbox();
  const { root, cwd } = sandbox;
  const files = ["a/npm", "a/npm.cmd", "a/git.cmd", "b/npm.exe", "b/git.exe", "project/git.exe", "project/make.bat"];
  for (const file of files) sandbox.write(file, "");
  vi.stubEnv("PATH", [".", "", join(root, "a"), `"${join(root, "b")}"`].join(";"));
  setPlatform("win32");
  const found = [...["npm", "npm.exe", "./make", "make", "make.bat"].map((name) => findProgram(name, cwd)), findGit()];
  expect(found).toEqual(
    ["a/npm.cmd", "b/npm.exe", "project/make.bat", "", "", "b/git.exe"].map((file) =>
      file ? join(root, file) : undefined,
    ),
  );
  expect(["a.CMD", "a.bat", "a.exe"].map(isBatchFile)).toEqual([true, true, false]);
});

it("on Windows, tries again while a file is open, but not for ever and not after another error", () => {
  const failing = (code, times) =>
    vi.fn(() => {
      if (times-- > 0) throw Object.assign(new Error(code), { code });
      return "done";
    });
  setPlatform("win32");
  expect(retryWhileOpen(failing("EPERM", 2))).toBe("done");
  expect(() => retryWhileOpen(failing("EBUSY", Infinity))).toThrow("EBUSY");
  expect(() => retryWhileOpen(failing("ENOSPC", 1))).toThrow("ENOSPC");
});
