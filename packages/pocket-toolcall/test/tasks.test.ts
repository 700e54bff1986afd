import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { holdTimers, IS_LINUX, REPO_ROOT, ScriptedModel, startRpc, startTerminal, textOf } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { pairDevice } from "./device.ts";
import { control, ENTRY } from "./helpers.ts";
import { APPROVALS, bash, CHANGES, WAIT_FOR_GO } from "./paired.ts";
import { isAlive, readRecords, scriptByMessage, startTask, useRepository } from "./tasks.ts";

const SANDBOX = join(REPO_ROOT, "packages/sandbox/dist/extension/index.ts");
/** Below the rate at which a device may read. */
const SLOWLY = { interval: 100 };
const listPis = async (device) => (await device.ask("/pis")).body.pis;
const stateOf = (device, piId) => async () => {
  const pi = (await listPis(device)).find(({ id }) => id === piId);
  return pi && (pi.lastRun ?? pi.activity);
};

it("starts a task only in a shared project, once, and within the limits", async () => {
  const { sandbox, git } = useRepository();
  sandbox.write("agent/pocket.json", { tasks: { maxRunning: 1, idleMinutes: 0.01 } });
  const { pi, link } = await control({ sandbox });
  const device = await pairDevice(link);
  scriptByMessage(pi.model, { Wait: [WAIT_FOR_GO] });

  for (const [more, reason] of [
    [{ projectId: sandbox.cwd }, "That project is not shared"],
    [{ projectId: "../tasks/x" }, "That project is not shared"],
    [{ id: "../../../x" }, "id must match"],
    [{ model: "--approve" }, "model must match"],
    [{ text: " " }, "text must match"],
    [{ mode: "read-only" }, "approvals is not installed for that project."],
  ])
    expect((await startTask(device, "No", more)).text).toContain(reason);
  expect([git("branch"), pi.model.requests]).toEqual(["* main", []]);

  const id = "asked-three-times";
  const [task, twin] = await Promise.all([1, 2].map(() => startTask(device, "Wait", { id, cwd: sandbox.root })));
  expect([twin, await startTask(device, "Wait", { id })]).toMatchObject([{ piId: task.piId }, { piId: task.piId }]);
  expect((await startTask(device, "More")).text).toContain("The limit is 1 Pi with no terminal.");
  await expect.poll(stateOf(device, task.piId), SLOWLY).toBe("working");
  const [{ cwd }] = readRecords(sandbox, "tasks");
  expect(cwd).toContain(`${sandbox.cwd}.pi-tasks`);
  const { stamp } = (await device.ask(`tasks/${id}/review`)).body.review;
  const finish = await device.ask(`tasks/${id}/finish`, { body: { outcome: "discarded", stamp } });
  expect(finish.body.text).toBe("The task's Pi is at work. Stop it or wait.");

  const { pid } = readRecords(sandbox, "members").find(({ isHosted }) => isHosted);
  sandbox.write(join(cwd.slice(sandbox.root.length), "go"), "");
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(pi.model.said("user")).toEqual(["Wait"]);
  expect((await device.ask("tasks")).body.tasks).toEqual([expect.not.objectContaining({ heldBy: "host" })]);
  expect(existsSync(join(cwd, "go"))).toBe(true);

  await pi.prompt("/pocket forget");
  expect(readRecords(sandbox, "projects")).toEqual([]);
});

it("holds a task to the project's trust and rules, and to the sandbox that was chosen for it alone", async () => {
  const { sandbox } = useRepository({ "a.txt": "one\n", "secret.txt": "hush\n", "keys/key": "plain\n" });
  sandbox.write("agent/sandbox.json", { filesystem: { denyRead: ["~/project/keys"] } });
  sandbox.write("project/.pi/approvals.json", {
    mode: "ask",
    allow: ["Bash(make-believe)"],
    deny: ["Read(secret.txt)"],
  });
  sandbox.write("project/.pi/APPEND_SYSTEM.md", "Project words.");
  sandbox.write("agent/trust.json", { [sandbox.cwd]: true });
  const { pi, link } = await control({ sandbox, extensions: [APPROVALS, SANDBOX] });
  const device = await pairDevice(link);
  pi.answer(true);
  await pi.prompt("/approvals trust");
  const read = { tool: "read", args: { path: "secret.txt" } };
  scriptByMessage(pi.model, { Go: [[read, bash("make-believe || cat keys/key")]] });

  const trusted = await startTask(device, "Go", { sandbox: IS_LINUX });
  await expect.poll(stateOf(device, trusted.piId), SLOWLY).toBe("finished");
  expect(pi.model.last.systemPrompt).toContain("Project words.");
  const [denied, seen] = pi.model.said("toolResult");
  expect(denied).toContain("Read(secret.txt)");
  expect(seen).toContain(IS_LINUX ? 'denyRead has "~/project/keys"' : "plain");
  expect(existsSync(join(sandbox.agentDir, "sandbox"))).toBe(false);

  sandbox.write("agent/trust.json", { [sandbox.cwd]: false });
  const distrusted = await startTask(device, "Hello");
  await expect.poll(stateOf(device, distrusted.piId), SLOWLY).toBe("finished");
  expect(pi.model.last.systemPrompt).not.toContain("Project words.");
  const { state } = await device.at(distrusted.piId).follow();
  expect(state.control.reports.map(({ text }) => text)).toContainEqual(expect.stringContaining("is not trusted"));
});

it("shares a Pi from its start, and continues a task in its terminal", async () => {
  const { sandbox } = useRepository({ "a.txt": "one\n", ".pi/APPEND_SYSTEM.md": "Project words." });
  sandbox.write("agent/trust.json", { [sandbox.cwd]: true });
  const first = await startRpc(sandbox, { extensions: [ENTRY], args: ["--pocket"] });
  await expect.poll(() => first.notices.at(-1)).toContain("#pair=");
  const paired = await pairDevice(first.notices.at(-1));
  await first.stop();

  sandbox.write("agent/pocket.json", { share: true });
  const desk = await startTerminal(sandbox, { extensions: [ENTRY] });
  await desk.see("This Pi is shared with your paired devices.");
  const device = paired.at((await listPis(paired))[0].id);
  scriptByMessage(desk.model, { "Take long": [WAIT_FOR_GO], "Where?": [bash("git branch --show-current")] });
  const task = await startTask(device, "Take long");
  await expect.poll(() => desk.model.requests.length).toBe(1);

  desk.submit("/pocket tasks");
  await desk.see(/Take long.*Working · project · pi-task\/take-long/);
  desk.press("enter");
  await desk.see("The task is still at work.");
  desk.press("enter");
  await desk.ready(2);
  desk.submit("Where?");
  await desk.see("Done.");
  expect(desk.model.said("user")).toEqual(["Take long", "Where?"]);
  expect(textOf(desk.model.last.messages.at(-1))).toContain("pi-task/take-long");
  expect(desk.model.last.systemPrompt).toContain("Project words.");
  expect(await listPis(device)).toMatchObject([{ id: device.id, taskId: task.id, project: "project" }]);

  const { stamp } = (await device.ask(`tasks/${task.id}/review`)).body.review;
  const finish = await device.ask(`tasks/${task.id}/finish`, { body: { outcome: "discarded", stamp } });
  expect(finish.body.text).toContain("open in a terminal");
});

it("says which dialog keeps a task's Pi from starting", async () => {
  const { sandbox } = useRepository();
  const early = `export default (pi) => pi.on("session_start", async (_event, ctx) => {
    if (ctx.cwd.includes(".pi-tasks")) await ctx.ui.confirm("Load my notes?", ""); });`;
  // How long the host gives a dialog to go away.
  const { env, fire } = await holdTimers(sandbox, 5000);
  const { link } = await control({ sandbox, env, extensions: [sandbox.write("early.mjs", early)] });
  let refusal;
  void startTask(await pairDevice(link), "Go").then(({ text }) => (refusal = text));
  await expect.poll(() => fire().then(() => refusal)).toContain('An extension asks "Load my notes?" as Pi starts.');
});

it("keeps a task's settings its own, passes later rules on, and gives it no other project's variables", async () => {
  const { sandbox } = useRepository();
  const extensions = [ENTRY, APPROVALS, CHANGES];
  // Its port is a variable too.
  const model = new ScriptedModel();
  const port = await model.serve(sandbox);
  model.serve = () => port;
  const start = (place, DATABASE) =>
    startRpc(place, { extensions, args: ["--pocket"], env: { SHARED: "same", DATABASE }, model });
  const own = await start(sandbox, "own");
  await expect.poll(() => own.notices.at(-1)).toContain("#pair=");
  const paired = await pairDevice(own.notices.at(-1));
  await own.prompt("/approvals mode ask");
  await own.stop();
  const elsewhere = Object.create(sandbox, { cwd: { value: dirname(sandbox.write("other/a", "")) } });
  const other = await start(elsewhere, "other");
  await expect.poll(() => other.notices).toContain("This Pi is shared with your paired devices.");
  const device = paired.at((await listPis(paired))[0].id);
  scriptByMessage(model, {
    Look: [bash('sleep 600 >/dev/null 2>&1 & echo "$SHARED [$DATABASE] $!" | tee seen')],
    Touch: [bash("touch x")],
  });
  const projectId = (await device.ask("projects")).body.projects.find(({ name }) => name === "project").id;
  const task = await startTask(device, "Look", { projectId, mode: "unrestricted" });
  await expect.poll(stateOf(device, task.piId), SLOWLY).toBe("finished");
  const [, leftover] = /^same \[\] (\d+)/.exec(model.said("toolResult")[0]);
  expect(isAlive(Number(leftover))).toBe(true);
  if (!IS_LINUX) sandbox.defer(() => isAlive(Number(leftover)) && process.kill(Number(leftover)));
  const first = device.at(task.piId);
  expect((await first.follow()).state.control.reports).toEqual([]);

  sandbox.write("project/.pi/approvals.json", { deny: ["Bash(touch *)"] });
  await first.say("Touch");
  await expect.poll(() => model.said("toolResult")[1]).toContain("Bash(touch *)");
  await expect.poll(stateOf(device, task.piId), SLOWLY).toBe("finished");
  await first.act({ type: "new-session" });
  await expect.poll(async () => (await listPis(device)).at(-1).title, SLOWLY).toBe("New session");
  await first.follow();
  await first.act({ type: "approvals", mode: "accept-edits" });
  await first.ask("quit", { body: {} });
  await expect.poll(async () => (await device.ask("tasks")).body.tasks[0].heldBy, SLOWLY).toBeUndefined();

  const { piId } = (await device.ask(`tasks/${task.id}/continue`, { body: {} })).body;
  const { state } = await device.at(piId).follow();
  expect([state.session.title, state.control.approvals.mode]).toEqual(["Look", "accept-edits"]);
  const [remembered] = globSync(join(sandbox.agentDir, "approvals/*.mode"));
  expect(readFileSync(remembered, "utf8")).toBe("ask\n");

  const { review } = (await device.ask(`tasks/${task.id}/review`)).body;
  expect(review.files.map(({ path }) => path)).toEqual(["seen"]);
  await device.ask(`tasks/${task.id}/finish`, { body: { outcome: "discarded", stamp: review.stamp } });
  if (IS_LINUX) await expect.poll(() => isAlive(Number(leftover))).toBe(false);
});

it("leaves a task running when the one that started it is finished, and lets the project's later mode hold", async () => {
  const { sandbox, git } = useRepository({ "AGENTS.md": "Old words.\n" });
  const { pi, link } = await control({ sandbox, extensions: [APPROVALS] });
  const device = await pairDevice(link);
  scriptByMessage(pi.model, { Again: [bash("git rebase -q main && cat AGENTS.md")], Look: [bash("ls")] });
  const first = await startTask(device, "First");
  await expect.poll(stateOf(device, first.piId), SLOWLY).toBe("finished");
  const task = await startTask(device.at(first.piId), "Second");
  const { stamp } = (await device.ask(`tasks/${first.id}/review`)).body.review;
  const finish = await device.ask(`tasks/${first.id}/finish`, { body: { outcome: "discarded", stamp } });
  expect(finish.body.text).toBe("The task is discarded.");
  await expect.poll(stateOf(device, task.piId), SLOWLY).toBe("finished");

  const second = device.at(task.piId);
  const stream = await second.follow();
  sandbox.write("project/AGENTS.md", "New words.\n");
  git("commit", "-qam", "Reword");
  await second.say("Again");
  await expect.poll(() => pi.model.said("toolResult")[0]).toContain("New words.");
  await expect.poll(stateOf(device, task.piId), SLOWLY).toBe("finished");
  sandbox.write("project/.pi/approvals.json", { mode: "accept-edits" });
  await second.say("Look");
  await expect.poll(() => stream.state.control.approvals.mode).toBe("accept-edits");
  await second.ask("quit", { body: {} });
  await expect.poll(async () => (await listPis(device)).length, SLOWLY).toBe(1);
  await expect.poll(async () => (await device.ask("tasks")).body.tasks[0].heldBy, SLOWLY).toBeUndefined();

  sandbox.write("project/.pi/approvals.json", { mode: "read-only" });
  const { piId } = (await device.ask(`tasks/${task.id}/continue`, { body: {} })).body;
  expect((await device.at(piId).follow()).state.control.approvals.mode).toBe("read-only");
});
