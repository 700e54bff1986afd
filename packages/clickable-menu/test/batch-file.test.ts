import { useSandbox } from "@pi-consort/testkit";
import { expect, it, onTestFinished } from "vitest";
import { runBatchFile } from "../src/actions/batch-file.ts";

const LIMITS = { cwd: import.meta.dirname, timeout: 60_000, maxBuffer: 1000 };
const FOR_EVER = "setInterval(() => {}, 1000);";

/** Runs JavaScript, on Windows through a .cmd file. */
function run(code, args = [], options = {}) {
  const sandbox = useSandbox();
  const script = sandbox.write("script.cjs", code);
  const [file, ...first] =
    process.platform === "win32"
      ? [sandbox.write("my tool.cmd", `@"${process.execPath}" "${script}" %*\r\n`)]
      : [process.execPath, script];
  return runBatchFile(file, [...first, ...args], { ...LIMITS, ...options });
}

it("passes arguments as text", async () => {
  const args = ["a b", "", 'say "hi" & echo made', "%PATH%", "$HOME", "a|b>c^", "end\\", "é"];
  const { stdout, code } = await run("console.log(JSON.stringify(process.argv.slice(2))); process.exitCode = 3", args);
  expect([JSON.parse(stdout), code]).toEqual([args, 3]);
});

it("stops a program that takes too long, writes too much or is cancelled", async () => {
  const results = await Promise.all([
    run(FOR_EVER, [], { timeout: 50 }),
    run(`${FOR_EVER} console.log("x".repeat(2000))`, [], { timeout: 0 }),
    run(FOR_EVER, [], { signal: AbortSignal.abort() }),
  ]);
  expect(results.map(({ killed, truncated, stdout }) => [killed, truncated, stdout.length])).toEqual([
    [true, false, 0],
    [true, true, 1000],
    [true, false, 0],
  ]);
});

it("neither waits for nor stops what the program left running", async () => {
  const { stdout, code, killed } = await run(`
    const child = require("node:child_process").spawn(process.execPath, ["-e", "${FOR_EVER}"], { stdio: "inherit", detached: true });
    child.unref();
    console.log(child.pid);`);
  const pid = Number.parseInt(stdout);
  onTestFinished(() => void process.kill(pid));
  expect([code, killed, process.kill(pid, 0)]).toEqual([0, false, true]);
});
