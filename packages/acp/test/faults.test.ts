import { chmodSync } from "node:fs";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { IS_WINDOWS, PI_CLI, run, useSandbox } from "@pi-consort/testkit";
import { ACP_BIN, Editor } from "@pi-consort/testkit/acp";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { linesOf } from "../src/lines.ts";
import { session, start } from "./helpers.ts";

async function isAlive(pid) {
  // Elsewhere a process that has ended still takes signals, until its parent has waited for it.
  if (!IS_WINDOWS) return /^[^Z]/.test((await run("ps", ["-o", "stat=", "-p", pid])).stdout.trim());
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

it("says when Pi is missing, too old, not signed in, or held by a dialog as it starts", async () => {
  const sandbox = useSandbox();
  const opening = async (options) => (await start({ sandbox, ...options })).open();
  await expect(opening({ bridgeArgs: ["--pi", `${sandbox.root}/none`] })).rejects.toThrow(/could not be run.*--pi/);
  await expect(opening({ bridgeArgs: ["--pi", sandbox.write("old.js", 'console.log("1.6.0")')] })).rejects.toThrow(
    /1.6.0 is too old/,
  );
  const asker = sandbox.write(
    "asker.mjs",
    'export default (pi) => pi.on("session_start", (_, { ui }) => ui.confirm("a", "b"));',
  );
  await expect(opening({ extensions: [asker] })).rejects.toThrow(/dialog as Pi starts/);
  const editor = new Editor([ACP_BIN, "--pi", PI_CLI], sandbox.cwd, sandbox.env);
  sandbox.defer(() => editor.stop());
  await editor.agent.request("initialize", { protocolVersion: 2 });
  await expect(editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] })).rejects.toMatchObject({
    code: -32000,
  });
  expect(await editor.agent.request("session/list", {})).toEqual({ sessions: [] });
  expect(await editor.agent.request("auth/status", {})).toEqual({ state: "unauthenticated", accounts: [] });
});

it("--login runs Pi with the same arguments", async () => {
  const pi = useSandbox().write("pi.js", "console.log(process.argv.slice(2).join())");
  expect((await run(process.execPath, [ACP_BIN, "--pi", pi, "--", "--offline", "--login"])).stdout).toMatch(
    /\/login[^]*--offline,--no-session/,
  );
});

it("goes on after a crashed or garbled child and a client's bad frames", async () => {
  const { editor, open } = await start();
  const [crashed, garbled, sound] = await Promise.all([open(), open(), open()]);
  await expect(crashed.say("/crash")).rejects.toThrow(IS_WINDOWS ? "Pi ended (exit code 1)" : "Pi ended (SIGKILL)");
  await expect(garbled.say("/garble")).rejects.toThrow(/could not be read/);
  editor.child.stdin.write("{oops\n");
  await expect(sound.say("x".repeat(33 << 20))).rejects.toThrow(/over the limit of 32 MiB/);
  expect([(await sound.say("hello")).said, editor.raw]).toEqual([["Reply 1."], expect.stringContaining("-32700")]);
});

it("loses nothing to a slow client", async () => {
  const { editor, say } = await session();
  const answer = "word ".repeat(200_000);
  editor.model.script(answer);
  editor.child.stdout.pause();
  const reply = say("go");
  await expect.poll(() => editor.child.stdout.readableLength >= editor.child.stdout.readableHighWaterMark).toBe(true);
  editor.child.stdout.resume();
  expect((await reply).said[0] === answer).toBe(true);
});

it.each(["close", "SIGTERM", "SIGKILL"])("no child outlives the bridge's %s", async (how) => {
  const { editor, say } = await session();
  const pid = /\d+/.exec((await say("/pid")).said[0])[0];
  expect(await isAlive(pid)).toBe(true);
  if (how === "close") await editor.stop();
  else editor.child.kill(how);
  await expect.poll(() => isAlive(pid)).toBe(false);
});

it("starts the pi that npm put on PATH, and lets it finish its shutdown", async () => {
  const sandbox = useSandbox();
  const shim = IS_WINDOWS
    ? sandbox.write("my bin/pi.cmd", `@"${process.execPath}" "${PI_CLI}" %*\r\n`)
    : sandbox.write("my bin/pi", `#!/bin/sh\nexec "${process.execPath}" "${PI_CLI}" "$@"\n`);
  chmodSync(shim, 0o755);
  sandbox.write("project/pi.cmd", "@exit 1\r\n");
  const lastWords = sandbox.write(
    "last words & more.ts",
    `import { writeFile } from "node:fs/promises";
    export default (pi) => pi.on("session_shutdown", () => writeFile("ended", "yes"));`,
  );
  const { editor, open } = await start({
    sandbox,
    bridgeArgs: ["--pi", "pi"],
    extensions: [lastWords],
    env: { PATH: dirname(shim) },
  });
  expect((await (await open()).say("hello")).said).toEqual(["Reply 1."]);
  await editor.stop();
  expect(sandbox.read("project/ended")).toBe("yes");
});

it("splits lines the same however the bytes arrive", async () => {
  const line = fc.string({ unit: "binary", maxLength: 12 }).map((text) => text.replaceAll("\n", ""));
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 50 }), async (lines, size) => {
      const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(""));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const expected = lines.map((text) => (Buffer.byteLength(text) > 20 ? expect.any(Object) : text));
      expect((await Array.fromAsync(linesOf(Readable.from(chunks), 20))).flat()).toEqual(expected);
    }),
  );
});
