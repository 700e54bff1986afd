import { join } from "node:path";
import { startTerminal, useSandbox } from "@pi-consort/testkit";
import { it } from "vitest";

const extensions = [join(import.meta.dirname, "review-fixture.ts")];

it("is worked by keys and mouse, and keeps comments while it is closed", async () => {
  const pi = await startTerminal(useSandbox(), { extensions });
  pi.submit("/review");
  await pi.click("earlier turn");
  await pi.see("README.md");
  pi.press("right");
  await pi.click("notes.txt");
  await pi.see("Hunk 1 of 1");
  await pi.wheel("+ added 1", 3);
  await pi.seeGo("Hunk 1 of 1");
  pi.press("left");
  await pi.click("return sum(items)");
  pi.type("cRound it\r");
  await pi.see(/return sum\(items\);\n +┃ Round it/);
  pi.type("nr");
  await pi.click("y yes");
  await pi.see("✓ Reverted hunk 2 of src/cart.ts.");
  pi.type("q");
  await pi.see("Unsent: 1. Sent: nothing.");

  pi.submit("/review");
  await pi.click("send 1 comment");
  await pi.see("Unsent: 0. Sent: src/cart.ts:2 Round it.");
});

it("fits a tiny screen in regular mode, where a line too wide would end Pi", async () => {
  const args = ["--tui-mode", "regular"];
  const pi = await startTerminal(useSandbox(), { extensions, columns: 20, rows: 8, args });
  pi.submit("/review");
  await pi.see(/^Turn 3 of 3.*\n3 files/);
  pi.type("\rncA comment that is wider than the screen\rR");
  await pi.see("Revert src/cart.ts?\ny yes · n no");
  pi.type("ns");
  await pi.see("wider than the\n screen.");
});

it("makes way for a dialog that opens beneath it, and keeps a comment that was being typed", async () => {
  const sandbox = useSandbox();
  const asker = sandbox.write(
    "asker.mjs",
    `export default (pi) => pi.on("tool_call", async (_call, ctx) => void (await ctx.ui.confirm("Run it?", "")));`,
  );
  const pi = await startTerminal(sandbox, { extensions: [...extensions, asker] });
  const call = Promise.withResolvers();
  pi.model.script(() => call.promise, "Done.");
  pi.submit("go");
  await pi.see("Working");
  pi.submit("/review");
  await pi.see(/Turn 3 of 3.*\n3 files/);
  pi.type("\rcHalf a tho");
  await pi.see("Half a tho");
  call.resolve({ tool: "bash", args: { command: "true" } });
  await pi.see("Run it?");
  await pi.see("Unsent: 1.");
  pi.press("enter");
  await pi.see("Done.");
});
