import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import { afterEach, describe, expect, it, vi } from "vitest";
import { findGit, findProgram, isBatchFile } from "../src/programs/find.ts";
import { retryWhileOpen } from "../src/files/retry-while-open.ts";
import { runProgram } from "../src/programs/run.ts";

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

describe("runProgram", () => {
  const LIMITS = { cwd: import.meta.dirname, timeout: 60_000, maxBuffer: 1000 };
  const runCode = (code, options) => runProgram(process.execPath, ["-e", code], { ...LIMITS, ...options });
  const FOR_EVER = "setInterval(() => {}, 1000);";

  it("passes arguments as text, on Windows through a .cmd file", async () => {
    const sandbox = useSandbox();
    const script = sandbox.write("show.js", "console.log(JSON.stringify(process.argv.slice(2))); process.exitCode = 3");
    const args = ["a b", "", 'say "hi" & echo made', "%PATH%", "$HOME", "a|b>c^", "end\\", "é"];
    const [file, ...first] =
      realPlatform === "win32"
        ? [sandbox.write("my tool.cmd", `@"${process.execPath}" "${script}" %*\r\n`)]
        : [process.execPath, script];
    const { stdout, code } = await runProgram(file, [...first, ...args], LIMITS);
    expect([JSON.parse(stdout), code]).toEqual([args, 3]);
  });

  it("stops a program that takes too long, writes too much or is cancelled, and throws for a missing one", async () => {
    const results = await Promise.all([
      runCode(FOR_EVER, { timeout: 50 }),
      runCode(`${FOR_EVER} console.log("x".repeat(2000))`),
      runCode(FOR_EVER, { signal: AbortSignal.abort() }),
    ]);
    expect(results.map(({ killed, truncated, stdout }) => [killed, truncated, stdout.length])).toEqual([
      [true, false, 0],
      [true, true, 1000],
      [true, false, 0],
    ]);
    await expect(runProgram(join(LIMITS.cwd, "missing"), [], LIMITS)).rejects.toThrow("ENOENT");
  });
});
