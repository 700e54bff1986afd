import { join } from "node:path";
import { startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";

const extensions = [join(import.meta.dirname, "terminal-view-fixture.ts")];
const bash = (command) => ({ tool: "bash", args: { command } });
const numbered = (length, line) => Array.from({ length }, (_, index) => line(index + 1)).join("\n");

it("typing answers nothing and ends up in the draft, also when the prompt closes elsewhere", async () => {
  const pi = await startTerminal(useSandbox(), {
    extensions,
    env: { PI_PROGRAM_STATUS: "1", PI_CONSORT_PROMPT_DELAY_MS: "" },
  });
  pi.model.script(bash("npm publish"), bash("npm publish --tag next"), "Done.");
  pi.submit("go");
  await pi.see("enter choose");
  expect(pi.raw).toMatch(/state=blocked.*kind=permission/);
  pi.type("yes 1 and thn\x7fen\r");
  pi.paste("pasted");
  pi.press("enter");
  await pi.see("Your draft: yes 1 and then pasted");
  await pi.see("Press down to choose");

  pi.press("down", "down", "down", "enter");
  await pi.see("Rule to save: Bash(npm publish *)");
  pi.press("backspace", "enter");
  await pi.see("✗ A rule ends with a bracket.");
  // The second Enter must not send the draft.
  pi.type("x)\r\r");
  await pi.see("Outcome: always Bash(npm publish *x).");

  await pi.see(/npm publish --tag next\n\n {2}Allow once/);
  pi.type(" more\x1b[15~");
  await pi.see("Outcome: aborted.");
  await pi.see(/─\n ?yes 1 and then\n ?pasted more\n─/);
});

it("a diff scrolls by key and wheel below the conversation, and a click answers", async () => {
  const pi = await startTerminal(useSandbox(), { extensions });
  pi.model.script(bash(`@@ -0,0 +1,500 @@\n${numbered(500, (line) => `+added ${line}`)}`), "Done.");
  pi.submit("go");
  await pi.see("enter choose");
  expect(pi.lines.findIndex((line) => line.includes("Run this command?"))).toBeGreaterThan(5);
  pi.press("pageDown");
  await pi.see("Not on screen: 11 lines above, 481 lines below");
  await pi.wheel("Not on screen", -1);
  await pi.seeGo("11 lines above");
  await pi.click("Allow for this session");
  await pi.see("Outcome: session.");
});

it.each(["regular", "fullscreen"])(
  "every line of a command passes a tiny %s screen before Enter allows",
  async (mode) => {
    const pi = await startTerminal(useSandbox(), { extensions, columns: 20, rows: 8, args: ["--tui-mode", mode] });
    pi.model.script(bash(numbered(3, (line) => `echo step${line}`)), "Done.");
    pi.submit("go");
    for (const line of ["Run this command?", "npm publish: no rule", "allows it", "", "$ echo step1", "  echo step2"]) {
      await pi.see(`\n${line}\n6 lines hidden\n→ Allow once 1/5\nenter read on`);
      pi.press("enter");
    }
    await pi.see(/step3\n.*\n.*\nenter choose/);
    pi.press("enter");
    await pi.see("Done.");
    expect(JSON.stringify(pi.model.requests.at(-1))).toContain("Outcome: once.");
  },
);
