import { join } from "node:path";
import { REPO_ROOT, startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { PHONE, useBrowser } from "./browser.ts";
import { control, ENTRY } from "./helpers.ts";
import { APPROVALS, bash, button, checkScreen, field, holds, leaveDialogsOpen, say } from "./paired.ts";

const open = useBrowser();
const [MASKING, MENU] = ["tool-masking", "clickable-menu"].map((name) =>
  join(REPO_ROOT, "packages", name, "dist/extension/index.ts"),
);

async function pair(sandbox, args = []) {
  const pi = await startTerminal(sandbox, {
    extensions: [ENTRY, MASKING, APPROVALS, MENU],
    args,
    columns: 160,
    rows: 70,
  });
  pi.submit("/pocket control");
  await pi.see(/&pi=\S{8}/);
  return { pi, phone: await open(/http:\S+/.exec(pi.screen)[0], PHONE) };
}

it("shows a picker in the terminal and on the phone, where each sees the other's toggles", async () => {
  const { pi, phone } = await pair(useSandbox());
  const box = (name, checked) => phone.getByRole("checkbox", { name, checked });
  await say(phone, "/toolsets");
  await pi.see("[x] bash");
  await phone.shows(".prompt h2", ["Toolsets"]);
  await checkScreen(phone, "toolsets");
  // Nobody at the terminal asked for it, so this is no search.
  pi.type("edit\r");
  await pi.see("Your draft: edit");
  await box(/^write/, true).click();
  await phone.locator(".prompt").evaluate((card) => void (window.card = card));
  await pi.see("[ ] write");
  await pi.click("[x] bash");
  await box(/^bash/, false).waitFor();
  expect(await phone.locator(".prompt").evaluate((card) => card === window.card)).toBe(true);
  await pi.see("[ ] bash");
  await button(phone, "Done").click();
  await pi.seeGo("[ ] bash");
  await say(phone, "go");
  await pi.see("Reply 1.");
  expect(pi.model.last.tools).toEqual(["read", "edit"]);
});

it("edits a rule from the phone, and lists only the menu's items that work there", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/approvals.json", { deny: ["Bash(sudo *)"] });
  sandbox.write("agent/clickable-menu.json", {
    items: [
      { id: "a", label: "Greet", action: { type: "notify", message: "Good morning" } },
      { id: "b", label: "Sign", action: { type: "insert", text: "Yours" } },
    ],
  });
  const { pi, phone } = await pair(sandbox);
  await say(phone, "/approvals");
  await button(phone, /^Bash\(sudo/).click();
  await button(phone, "Edit").click();
  await holds(field(phone, "Rule"), "Bash(sudo *)");
  await pi.see("Move to ask");
  await field(phone, "Rule").fill("Bash(doas *)");
  await button(phone, "Edit").click();
  await pi.see(/Approvals[^]*Bash\(doas \*\)/);
  await phone.shows(".prompt h2", ["Approvals"]);
  await checkScreen(phone, "approvals");
  pi.press("escape");
  await phone.shows(".prompt", []);
  expect(JSON.parse(sandbox.read("agent/approvals.json")).deny).toEqual(["Bash(doas *)"]);

  await say(phone, "/menu");
  await pi.see(/Greet[^]*Sign/);
  await phone.shows(".prompt h2", ["Menu"]);
  await checkScreen(phone, "menu");
  expect(await button(phone, /^(Sign|\/model)/).count()).toBe(0);
  await button(phone, /^Greet/).click();
  await phone.locator(".notice").getByText("Good morning").waitFor();
});

it("closes a forgotten menu for an approval", async () => {
  const { pi, phone } = await pair(useSandbox(), ["--approvals-mode", "ask"]);
  pi.submit("/menu");
  await phone.shows(".prompt h2", ["Menu"]);
  pi.model.script(bash("touch a"));
  await say(phone, "go");
  await phone.shows(".prompt h2", ["Run this command?"]);
  await pi.see("Run this command?");
  expect(pi.screen).not.toContain("type to search");
  await button(phone, "Allow once").click();
  await pi.see("Reply 2.");
});

it.each([
  ["/toolsets", [/\[x] bash/]],
  ["/approvals", [/Add a rule/]],
  ["/menu", []],
])("%s ends quietly when the session does", async (command, replies) => {
  const { pi } = await control({ extensions: [MASKING, APPROVALS, MENU] });
  leaveDialogsOpen(pi);
  pi.answer(...replies);
  const run = pi.prompt(command);
  await expect.poll(() => pi.dialogs.length).toBe(replies.length + 1);
  await pi.send({ type: "new_session" });
  await run;
  expect([pi.errors, pi.dialogs.length]).toEqual([[], replies.length + 1]);
});
