import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { addTarball, SANDBOX_SWITCH } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { useBrowser } from "./browser.ts";
import { pairDevice } from "./device.ts";
import { control, pairingLinkOf } from "./helpers.ts";
import { APPROVALS, bash, button, checkScreen, field, holds, say } from "./paired.ts";
import { readRecords, scriptByMessage, startTask, useRepository } from "./tasks.ts";

const open = useBrowser();
const PHONE = { viewport: { width: 390, height: 844 } };
const write = (path, content) => ({ tool: "write", args: { path, content } });

async function openFromList(page, title) {
  await button(page, "Sessions").click();
  await page.locator(".pi", { hasText: title }).click();
}

it("runs three tasks in one repository after the Pi that started them is killed, and keeps or discards each", async () => {
  const { sandbox, git } = useRepository({ "a.txt": "one\n", ".gitignore": "*.log\n" });
  await addTarball(sandbox, "pocket-toolcall");
  const { pi, link } = await control({
    sandbox,
    entry: [],
    extensions: [APPROVALS, sandbox.write("switch.ts", SANDBOX_SWITCH)],
  });
  const waitForGo = bash(`while [ ! -e '${join(sandbox.root, "go").replaceAll("\\", "/")}' ]; do sleep 0.05; done`);
  scriptByMessage(pi.model, {
    "Add b": [write("b.txt", "bee\n")],
    "Change a": [waitForGo, bash("echo two >> a.txt; git commit -qam Two; echo c > c.txt; echo x > run.log")],
    "Spoil a": [waitForGo, write("a.txt", "spoilt\n")],
  });
  const phone = await open(link, PHONE);
  const device = await pairDevice(await pairingLinkOf(pi));

  await button(phone, "Sessions").click();
  await button(phone, "New task").click();
  await field(phone, "What to do").fill("Add b");
  await phone.getByLabel("Model").selectOption("scripted/two");
  await phone.getByLabel("Approvals mode").selectOption("ask");
  await phone.getByLabel("Sandbox", { exact: true }).selectOption("on");
  await checkScreen(phone, "new-task");
  const others = Promise.all([startTask(device, "Change a"), startTask(device, "Spoil a")]);
  await button(phone, "Start").click();
  await phone.shows("h1, .project", ["Add b", "project"]);
  expect(await others).toMatchObject([{ ok: true }, { ok: true }]);

  process.kill(pi.pid, "SIGKILL");
  await button(phone, "Sessions").click();
  await expect
    .poll(async () => (await phone.texts(".pi")).map((row) => row.replace(/ · pi-task\S+/, "")).sort())
    .toEqual(["Add b project Waits for you", "Change a project Working", "Spoil a project Working"]);
  await checkScreen(phone, "three-tasks");
  await button(phone, "Sessions").click();
  await button(phone, /^Allow once/).click();
  await phone.shows(".assistant", ["Done."]);
  await button(phone, /^Settings/).click();
  await holds(phone.getByLabel("Model"), "scripted/two");
  await holds(phone.getByLabel("Sandbox", { exact: true }), "on");
  await checkScreen(phone, "task-settings");
  await button(phone, /^End this Pi/).click();
  sandbox.write("go", "");

  await openFromList(phone, "Change a");
  await phone.shows(".assistant", ["Done."]);
  await checkScreen(phone, "task-idle");
  await button(phone, "Review and finish the task").click();
  await phone.shows(".task-totals, dialog ins .diff-text", ["2 files +2 −0 · 1 commit · 1 uncommitted", "two", "c"]);
  await checkScreen(phone, "task-review");
  await button(phone, "Keep the branch").click();
  await phone.shows(".task-question", [
    "This commits 1 file, and removes the task's folder. The branch stays. Not in git, and deleted too: run.log",
  ]);
  await checkScreen(phone, "task-keep");
  await button(phone, "Yes, keep the branch").click();
  const branch = git("branch", "--list", "pi-task/change-a-*", "--format=%(refname:short)");
  await phone.shows(".task-question", [`The task's work is on the branch ${branch}.`]);
  await checkScreen(phone, "task-kept");
  await button(phone, "Done").click();
  expect(git("log", "--format=%s", branch)).toBe("Change a\nTwo\nStart");

  // The last Pi leaves another in its place, or the phone could do no more.
  await phone.shows("h1", ["Spoil a"]);
  await button(phone, "Review and finish the task").click();
  await button(phone, "Discard").click();
  await phone.shows(".task-question", ["This deletes the task's branch and folder, with 1 uncommitted file."]);
  await button(phone, "Yes, discard it").click();
  await phone.shows(".task-question, .task-problem", ["The task is discarded."]);
  expect(await phone.locator(".task-bar").count()).toBe(0);
  await button(phone, "Done").click();
  await phone.shows("h1, .status", ["New session", "Live"]);

  await button(phone, "Sessions").click();
  await phone.shows("#tasks-heading ~ .pi .pi-title", ["Add b"]);
  await checkScreen(phone, "tasks-to-finish");
  await button(phone, /^Add b/).click();
  await phone.shows("dialog ins .diff-text", ["bee"]);
  await button(phone, "Continue").click();
  await phone.shows("h1, .user, .assistant", ["Add b", "Add b", "Done."]);
  await button(phone, /^Settings/).click();
  await holds(phone.getByLabel("Approvals mode"), "ask");

  expect(git("status", "--short", "--ignored")).toBe("");
  expect(git("branch", "--format=%(refname:short)").replace(/-\w{6}$/gm, "")).toBe(
    "main\npi-task/add-b\npi-task/change-a",
  );
  expect(readdirSync(`${sandbox.cwd}.pi-tasks`)).toEqual([".gitignore", expect.stringMatching(/^add-b-/)]);
  // The mode was the task's alone.
  expect(existsSync(join(sandbox.agentDir, "approvals"))).toBe(false);
});

it("lets the page answer any extension's dialogs, and keeps the message of a task that can't start", async () => {
  const { sandbox, git } = useRepository();
  const extension = sandbox.write(
    "dialogs.ts",
    `import { existsSync } from "node:fs";
     export default (pi) => {
       if (existsSync(${JSON.stringify(join(sandbox.root, "broken"))})) process.exit(7);
       const withdrawn = new AbortController();
       pi.registerCommand("withdraw", { handler: async () => withdrawn.abort() });
       pi.registerCommand("four", { handler: async (_args, { ui }) => {
         const answers = [
           await ui.select("Pick <b>one</b>\\nThey differ.", ["\\x1b[31mred\\x1b[0m", "red"]),
           await ui.confirm("Sure?", "It is final."),
           await ui.input("Name", "such as Ada"),
           await ui.editor("Notes", " first\\n"),
           await ui.confirm("Never mind", "", { signal: withdrawn.signal }),
         ];
         ui.notify(JSON.stringify(answers), "warning");
       } });
     };`,
  );
  const { link } = await control({ sandbox, extensions: [extension] });
  const phone = await open(link, PHONE);

  sandbox.write("broken", "");
  await button(phone, "Sessions").click();
  await button(phone, "New task").click();
  await field(phone, "What to do").fill("/four");
  await button(phone, "Start").click();
  await phone.shows(".task-problem", ["Pi ended as it started (exit code 7)."]);
  await checkScreen(phone, "new-task-failed");
  expect([git("branch"), readRecords(sandbox, "tasks"), existsSync(`${sandbox.cwd}.pi-tasks`)]).toEqual([
    "* main",
    [],
    false,
  ]);

  sandbox.write("dialogs.ts", sandbox.read("dialogs.ts").replace("process.exit(7)", ""));
  await phone.reload();
  await button(phone, "Sessions").click();
  await button(phone, "New task").click();
  await holds(field(phone, "What to do"), "/four");
  await button(phone, "Start").click();
  await phone.shows(".prompt :is(h2, .prompt-message, .choices button)", [
    "Pick <b>one</b>",
    "They differ.",
    "red",
    "red",
  ]);
  await button(phone, "red").first().click();
  await button(phone, "Yes").click();
  await field(phone, "such as Ada").fill("Bo");
  await checkScreen(phone, "dialog-input");
  await button(phone, "Answer").click();
  await holds(field(phone, "Your text"), " first\n");
  await field(phone, "Your text").fill(" first\nsecond ");
  await button(phone, "Answer").click();
  await phone.shows(".prompt h2", ["Never mind"]);
  await say(phone, "/withdraw");
  await phone.shows(".prompt, .terminal-wait, .notice p", [
    JSON.stringify(["\x1b[31mred\x1b[0m", true, "Bo", " first\nsecond ", false]),
  ]);
});
