// Two Pis never write to one session.
import { globSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { IS_LINUX, IS_WINDOWS, runPrint, startRpc, startTerminal, until, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { claimSession, findHolder, releaseSession } from "../src/tasks/session-lock.ts";
import { ENTRY } from "./helpers.ts";

const extensions = [ENTRY];
const fileOf = async (pi) => (await pi.send({ type: "get_state" })).sessionFile;

it("keeps a second Pi out of a session, however it comes, until the first lets go or is killed", async () => {
  const sandbox = useSandbox();
  const first = await startRpc(sandbox, { extensions });
  first.model.script("An old answer");
  await first.prompt("Hello");
  const file = await fileOf(first);
  const stored = readFileSync(file, "utf8");
  const refusal = `Another Pi (process ${first.pid}) has that session open.`;

  // These load first, and would each store their flag in the session.
  const others = ["approvals", "sandbox", "tool-masking"].map((name) => join(import.meta.dirname, "../..", name));
  const flags = ["--sandbox", "--approvals-mode", "unrestricted", "--toolset-profile", "all"];
  sandbox.write("agent/settings.json", { toolsetProfiles: { all: { choices: {} } } });
  const printed = await runPrint(sandbox, ["Me too"], {
    extensions: [...others, ENTRY],
    args: [...flags, "--continue"],
  });
  expect(printed).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(refusal) });
  expect(printed.stderr).toContain(`pi --fork "${file}"`);

  const second = await startRpc(sandbox, { extensions });
  const link = join(sandbox.root, "link.jsonl");
  if (!IS_WINDOWS) symlinkSync(file, link);
  const resume = (pi, sessionPath) => pi.send({ type: "switch_session", sessionPath });
  expect(await resume(second, IS_WINDOWS ? file : link)).toEqual({ cancelled: true });
  expect(second.notices.at(-1)).toContain(refusal);
  expect(readFileSync(file, "utf8")).toBe(stored);

  expect([await resume(first, file), findHolder(file)?.pid]).toEqual([{ cancelled: false }, first.pid]);
  await first.send({ type: "new_session" });
  expect([await resume(second, file), await resume(first, file)]).toEqual([{ cancelled: false }, { cancelled: true }]);

  process.kill(second.pid, "SIGKILL");
  await until(
    () => !findHolder(file),
    () => "The killed Pi still holds its session.",
  );
  expect([await resume(first, file), await fileOf(first)]).toEqual([{ cancelled: false }, file]);
  await first.stop();
  expect(readdirSync(join(sandbox.agentDir, "pocket/claims"))).toEqual([]);
});

it("holds a terminal's session through /reload, and quits a second terminal with the reason", async () => {
  const sandbox = useSandbox();
  const first = await startTerminal(sandbox, { extensions });
  first.model.script("An old answer");
  first.submit("Hello");
  await first.see("An old answer");
  first.submit("/reload");
  await first.ready(2);

  const second = await startTerminal(sandbox, { extensions, args: ["--continue", "Me too"], columns: 200 });
  await expect.poll(() => second.exitCode).toBe(1);
  await second.see(`Another Pi (process ${first.pid}) has that session open. Go on in its terminal`);
  const [file] = globSync(join(sandbox.agentDir, "sessions/*/*.jsonl"));
  expect(readFileSync(file, "utf8")).toContain("An old answer");
  expect([readFileSync(file, "utf8").includes("Me too"), findHolder(file)?.pid]).toEqual([false, first.pid]);
});

it.runIf(IS_LINUX)("takes no later process with a dead Pi's id for that Pi", () => {
  const sandbox = useSandbox();
  const file = join(sandbox.root, "session.jsonl");
  claimSession(file, true);
  const [claim] = readdirSync(join(sandbox.agentDir, "pocket/claims"));
  expect(findHolder(file)).toEqual({ pid: process.pid, hasTerminal: true });
  releaseSession(file);
  sandbox.write(`agent/pocket/claims/${claim.replace(`-${process.pid}-`, `-${process.ppid}-`)}`, "");
  expect([findHolder(file), claimSession(file, false)]).toEqual([undefined, undefined]);
});
