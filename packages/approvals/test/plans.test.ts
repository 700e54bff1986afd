import { join } from "node:path";
import { runPrint, ScriptedModel, startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { bash, start } from "./helpers.ts";

const PLAN = { tool: "submit_plan", args: { plan: "# Add a file\n\n1. Write **a.txt**\n2. Test \x1b[2J" } };
const WRITE = { tool: "write", args: { path: "a.txt", content: "a" } };
const extensions = [join(import.meta.dirname, "../dist/extension/index.ts")];

const offers = ({ tools, systemPrompt }) => [tools.includes("submit_plan"), systemPrompt.includes("read-only")];

it("offers the tool only in read-only, and the same run implements an approved plan", async () => {
  const t = await start({ mode: "read-only" });
  t.answers.push(/Send back/, "Use b too", /accept edits/);
  t.pi.model.script(PLAN, WRITE, PLAN, WRITE, "Done.");
  await t.pi.prompt("go");
  expect(t.pi.model.said("toolResult")).toEqual([
    expect.stringMatching(/^Sent back[^]*Use b too$/),
    expect.stringContaining("read-only"),
    expect.stringContaining("Implement the plan"),
    expect.stringContaining("a.txt"),
  ]);
  expect(t.pi.model.requests.map(offers)).toEqual([...Array(3).fill([true, true]), ...Array(2).fill([false, false])]);
  expect([t.has("a.txt"), t.modes.at(-1), t.dialogs[0].title]).toEqual([
    true,
    "accept-edits",
    expect.stringContaining("Write **a.txt**"),
  ]);
});

it("asks about each change of a plan that is approved into ask", async () => {
  const t = await start({ mode: "read-only" });
  t.answers.push(/ask before/, /^Deny$/);
  t.pi.model.script(PLAN, WRITE, "Done.");
  await t.pi.prompt("go");
  expect([t.has("a.txt"), t.modes.at(-1), t.dialogs.length]).toEqual([false, "ask", 2]);
});

it.each([/Not now/, undefined])("ends the run in read-only when the answer is %s", async (answer) => {
  const t = await start({ mode: "read-only" });
  t.answers.push(answer);
  t.pi.model.script(PLAN, WRITE);
  await t.pi.prompt("go");
  expect([t.pi.model.requests.length, t.modes.at(-1), t.has("a.txt")]).toEqual([1, "read-only", false]);
});

it("does not get its tool back from a branch on which the mode was read-only", async () => {
  const t = await start({ mode: "read-only" });
  await t.pi.prompt("go");
  const planning = t.pi.session.sessionManager.getLeafId();
  expect(t.pi.session.getActiveToolNames()).toContain("submit_plan");
  await t.command("mode accept-edits");
  await t.pi.prompt("go on");
  await t.pi.session.navigateTree(planning);
  expect(t.pi.session.getActiveToolNames()).not.toContain("submit_plan");
});

it("draws the plan as Markdown in the terminal, and keeps it in the row, also after a reload", async () => {
  const pi = await startTerminal(useSandbox(), { extensions, args: ["--approvals-mode", "read-only"] });
  pi.model.script(PLAN, WRITE, "Done.");
  pi.submit("go");
  await pi.see("enter choose");
  expect(pi.screen).toMatch(/Approve this plan\?[^]*1\. Write a\.txt\n2\. Test \\u001b/);
  pi.press("enter");
  await pi.see("Done.");
  expect(pi.screen).toMatch(/plan Add a file\s+Approved, in accept-edits mode[^]*approvals: accept-edits/);
  pi.press("ctrl+o");
  await pi.see("1. Write a.txt");
  pi.submit("/reload");
  await pi.see("Reloaded");
  expect(pi.screen).toMatch(/1\. Write a\.txt[^]*Approved, in accept-edits mode/);
});

it("stops the run at Ctrl+C, and shows one short line for a denial", async () => {
  const pi = await startTerminal(useSandbox(), { extensions, args: ["--approvals-mode", "ask"] });
  pi.model.script(bash("make"), [bash("make all"), bash("make more")], "Went on.");
  pi.submit("go");
  await pi.see("ctrl+c stop");
  pi.press("escape");
  await pi.see(/Denied: you cancelled the question[^]*make all: no rule/);
  pi.press("ctrl+c");
  await pi.see("Operation aborted");
  expect(pi.screen).not.toMatch(/another way|Run this command/);
  pi.submit("again");
  await pi.see("Went on.");
  expect(pi.model.said("user")).toEqual(["go", "again"]);
  expect(pi.model.said("toolResult")[0]).toContain("Don't try the same in another way.");
});

it("tells the model the whole of an earlier denial after a reload", async () => {
  const t = await start({ deny: ["Bash(make *)"] });
  const [told] = await t.call(bash("make"));
  await t.pi.session.reload();
  await t.pi.prompt("again");
  const stored = t.pi.session.messages.find(({ role }) => role === "toolResult");
  expect([stored.content[0].text, t.pi.model.said("toolResult")]).toEqual([
    "Denied: the deny rule Bash(make *) matches",
    [told],
  ]);
  expect(told).toContain("Don't try the same in another way.");
});

it("with -p, offers no plan, and reports each denial on standard error without a secret", async () => {
  const model = new ScriptedModel();
  model.script([bash("deploy --token=hunter2"), WRITE], "Done.");
  const args = ["--approvals-mode", "read-only"];
  const { stdout, stderr } = await runPrint(useSandbox(), ["go"], { extensions, args, model });
  expect([stdout, offers(model.last)]).toEqual(["Done.\n", [false, true]]);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/^Denied: the mode is read-only.*\(bash deploy --token=…\)$/),
    expect.stringMatching(/\(write a\.txt\)$/),
  ]);
});

it.each([
  [undefined, "\x1ba", ["accept-edits", "ask", "read-only", "unrestricted"]],
  [{ mode: "ask", shortcut: "Ctrl+Alt+K" }, "\x1b\x0b", ["read-only", "accept-edits", "ask"]],
])("with %j, a key cycles the modes", async (config, key, modes) => {
  const sandbox = useSandbox();
  if (config) sandbox.write("agent/approvals.json", config);
  const pi = await startTerminal(sandbox, { extensions });
  for (const mode of modes) {
    pi.type(key);
    await pi.see(`approvals: ${mode}`);
  }
});
