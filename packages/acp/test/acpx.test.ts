// The installed bridge under the real acpx: its command line, which has no forms, and its library, which has.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { packTarball, run, runOrThrow, useSandbox } from "@pi-consort/testkit";
import { checkFrames } from "@pi-consort/testkit/acp";
import { prepareLaunch } from "@pi-consort/testkit/launch";
import { readmeExample } from "@pi-consort/testkit/doc-example";
import { createAcpRuntime, createAgentRegistry, createFileSessionStore } from "acpx/runtime";
import { expect, it } from "vitest";
import { built } from "./helpers.ts";

const ACPX = join(import.meta.dirname, "../node_modules/acpx/dist/cli.js");
const QUESTION = {
  tool: "ask_user",
  args: { questions: [{ id: "q", prompt: "Which colour?", options: ["Red", "Green"] }] },
};
const touch = (name) => ({ tool: "bash", args: { command: `touch ${name}` } });

/** Runs the bridge, and keeps what passes each way for the schema check. */
const recorder = (command, env, folder) => `
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
const [program, ...args] = ${JSON.stringify(command)};
const child = spawn(program, args, { env: ${JSON.stringify(env)}, stdio: ["pipe", "pipe", "inherit"] });
const keep = (side) => (bytes) => appendFileSync(${JSON.stringify(folder)} + "/" + process.pid + side, bytes);
process.stdin.on("data", keep(".in")).pipe(child.stdin);
child.stdout.on("data", keep(".out")).pipe(process.stdout);
child.on("close", (code) => process.exit(code ?? 1));`;

async function install() {
  const sandbox = useSandbox();
  const prefix = join(sandbox.root, "global");
  await runOrThrow("npm", ["install", "--offline", "-g", "--prefix", prefix, await packTarball(sandbox, "acp")], {
    env: sandbox.env,
  });
  const { args, env, model } = await prepareLaunch(
    sandbox,
    { extensions: built("ask-events", "approvals"), args: ["--approvals-mode", "ask"] },
    [],
  );
  const folder = join(sandbox.write("frames/.keep", ""), "..");
  const bridge = [join(prefix, "bin/pi-consort-acp"), "--pi", sandbox.piCli, "--", ...args.slice(1)];
  const agent = `${process.execPath} ${sandbox.write("agent.mjs", recorder(bridge, env, folder))}`;
  function checkRecorded() {
    const read = (name) =>
      sandbox
        .read(`frames/${name}`)
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    const outputs = readdirSync(folder).filter((name) => name.endsWith(".out"));
    for (const name of outputs) checkFrames(read(name), read(name.replace(".out", ".in")));
    expect(outputs.flatMap(read).length).toBeGreaterThan(10);
  }
  return { sandbox, model, agent, checkRecorded };
}

it("acpx's command line approves calls, but no answer to a question, which its next prompt gives", async () => {
  const { sandbox, model, agent, checkRecorded } = await install();
  const acpx = (...args) =>
    run(process.execPath, [ACPX, "--agent", agent, "--ttl", "60", ...args], { cwd: sandbox.cwd, env: sandbox.env });
  // The README's commands, after `acpx --agent pi-consort-acp`.
  const [newSession, prompt] = readmeExample("acp", "acpx --agent")
    .split("\n")
    .map((line) => line.match(/(?<=")[^"]+(?=")|[^\s"]+/g).slice(3));
  await acpx(...newSession);
  try {
    model.script(touch("a"), QUESTION, touch("b"), "Finished.");
    const asked = await acpx("--approve-all", ...prompt);
    expect(asked).toMatchObject({ code: 0, stdout: expect.stringContaining("Which colour?\n\n1. Red\n2. Green") });
    expect([model.requests.length, readdirSync(sandbox.cwd)]).toEqual([2, ["a"]]);
    expect((await acpx("--deny-all", "prompt", "answer: 2")).stdout).toContain("Finished.");
    expect([model.said("toolResult")[1], readdirSync(sandbox.cwd)]).toEqual([expect.stringContaining("Green"), ["a"]]);
  } finally {
    await acpx("sessions", "close");
  }
  checkRecorded();
});

it("acpx's library gets a question as a form", async () => {
  const { sandbox, model, agent, checkRecorded } = await install();
  const runtime = createAcpRuntime({
    cwd: sandbox.cwd,
    sessionStore: createFileSessionStore({ stateDir: join(sandbox.root, "acpx") }),
    agentRegistry: createAgentRegistry({ overrides: { consort: agent } }),
    permissionMode: "approve-all",
    elicitationModes: ["form"],
  });
  const handle = await runtime.ensureSession({ sessionKey: "one", agent: "consort", mode: "persistent" });
  model.script(QUESTION, touch("a"), "Finished.");
  const onElicitation = async ({ requestedSchema }) => ({
    action: "accept",
    content: { q1: requestedSchema.properties.q1.oneOf[1].const },
  });
  try {
    const events = await Array.fromAsync(
      runtime.runTurn({ handle, text: "go", mode: "prompt", requestId: "1", onElicitation }),
    );
    expect(events.at(-1)).toMatchObject({ type: "done", stopReason: "end_turn" });
  } finally {
    await runtime.close({ handle, reason: "finished" });
  }
  expect([model.said("toolResult")[0], readdirSync(sandbox.cwd)]).toEqual([expect.stringContaining("Green"), ["a"]]);
  checkRecorded();
});
