import { join } from "node:path";
import { addTarball, REPO_ROOT, startRpc, startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";

const TOUCH = { tool: "bash", args: { command: "touch a" } };
const FORM = { tool: "ask_user", args: { questions: [{ id: "q", prompt: "Which colour?", options: ["Red"] }] } };
const ASK_MODE = ["--approvals-mode", "ask"];

const APPROVAL = ["bell", "notify;Pi;Pi waits for your approval."];
const QUESTION = ["bell", "notify;Pi;Pi waits for your answer."];

async function start(names, sandbox = useSandbox(), extensions = []) {
  for (const name of names) await addTarball(sandbox, name);
  const pi = await startTerminal(sandbox, { args: ASK_MODE, extensions, columns: 160 });
  const heard = [];
  pi.xterm.onBell(() => heard.push("bell"));
  pi.xterm.parser.registerOscHandler(777, (text) => heard.push(text) > 0);
  /** Has the model make a call that waits, answers it after `rings` signals, and gives all that came. */
  async function wait(call, rings = 0) {
    const reply = `Over ${pi.model.requests.length}.`;
    pi.model.script(call, reply);
    pi.submit("go");
    await pi.see("enter choose");
    await expect.poll(() => heard.length).toBeGreaterThanOrEqual(rings);
    pi.press("enter");
    await pi.see(reply);
    return heard.splice(0);
  }
  return { sandbox, pi, heard, wait };
}

it("rings for an approval with no other package, and follows the switch and ask-events' stored one", async () => {
  const { sandbox, pi, wait } = await start(["approvals"]);
  expect(await wait(TOUCH, 2)).toEqual(APPROVAL);
  sandbox.write("agent/ask-events.json", { bell: false, model: "scripted/two" });
  expect(await wait(TOUCH)).toEqual([]);

  const settings = JSON.parse(sandbox.read("agent/settings.json"));
  sandbox.write("agent/settings.json", { ...settings, promptBell: true });
  expect(await wait(TOUCH, 2)).toEqual(APPROVAL);
  sandbox.write("agent/ask-events.json", {});
  sandbox.write("agent/settings.json", { ...settings, promptBell: false });
  expect(await wait(TOUCH)).toEqual([]);

  sandbox.write("agent/settings.json", { ...settings, promptBell: "off" });
  expect(await wait(TOUCH, 2)).toEqual(APPROVAL);
  await pi.see(/promptBell.*expected true or false/);
});

it("rings once beside other copies, after a reload and for anyone's prompt, but not for what the user opened", async () => {
  const sandbox = useSandbox();
  const surface = sandbox.write(
    "surface.mjs",
    `const seen = new Set();
     export default (pi) => pi.events.on("pi-consort:prompt", ({ type, id }) => {
       if (type === "open" && !seen.has(id) && seen.add(id)) pi.events.emit("pi-consort:prompt", { type: "attach" });
     });`,
  );
  const plain = join(REPO_ROOT, "examples/ask-plain.ts");
  const { pi, heard, wait } = await start(["approvals", "ask-events", "xai-oauth", "clickable-menu"], sandbox, [
    surface,
    plain,
  ]);
  expect(await wait(FORM, 2)).toEqual(QUESTION);
  for (const [command, shown] of [
    ["/menu", "type to search"],
    ["/approvals", "type to search"],
    ["/ask:replay", "Type an answer"],
  ]) {
    pi.submit(command);
    await pi.see(shown);
    pi.press("escape");
    await pi.seeGo(shown);
  }
  pi.submit("/reload");
  await pi.ready(2);
  await pi.see("Reloaded");
  expect(await wait(TOUCH, 2)).toEqual(APPROVAL);
  pi.submit("/tea");
  await expect.poll(() => heard).toEqual(QUESTION);
});

it("writes nothing into an RPC client's stream", async () => {
  const sandbox = useSandbox();
  await addTarball(sandbox, "approvals");
  const pi = await startRpc(sandbox, { args: ASK_MODE });
  pi.model.script(TOUCH);
  pi.answer(/once/);
  await pi.prompt("go");
  expect([pi.dialogs.length, pi.stderr]).toEqual([1, ""]);
});
