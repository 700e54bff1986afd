// Takes the docs' pictures of the terminal, the menu and the browser, from a real Pi with a scripted model.
// Usage, after a build: scripts/pnpm exec node examples/pictures.ts
import { join } from "node:path";
import { launchBrowser } from "@pi-consort/testkit/browser";
import type { ScriptedCall } from "@pi-consort/testkit/model";
import { REPO_ROOT } from "@pi-consort/testkit/paths";
import { startRpc } from "@pi-consort/testkit/rpc";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { screenshot } from "@pi-consort/testkit/screenshot";
import { startTerminal } from "@pi-consort/testkit/terminal";

const CART = "export const total = (prices) =>\n  prices.reduce((sum, price) => sum + price, 1);\n";
const CHECK = `import { total } from "./cart.js";
if (total([5, 5]) !== 10) { console.log("total([5, 5]) is " + total([5, 5]) + ", expected 10"); process.exit(1); }`;
const TASK = "The cart's total is wrong. Please fix it.";

const picture = (name: string): string => join(REPO_ROOT, "docs/images", name);
const read = (path: string): ScriptedCall => ({ tool: "read", args: { path } });
const bash = (command: string): ScriptedCall => ({ tool: "bash", args: { command } });
const FIX = [
  [read("cart.js"), read("check.js")],
  bash("node check.js"),
  { tool: "edit", args: { path: "cart.js", edits: [{ oldText: "price, 1)", newText: "price, 0)" }] } },
];

async function takeTerminalAndMenu(sandbox: Sandbox): Promise<void> {
  sandbox.write("agent/approvals.json", { mode: "accept-edits", allow: ["Bash(node check.js)"] });
  const pi = await startTerminal(sandbox, { columns: 66, rows: 32, extensions: [REPO_ROOT] });
  pi.model.script(...FIX, bash("git push origin fix-total"), "The fix is not pushed.");
  pi.submit(TASK);
  await pi.see("Deny with a message");
  await screenshot(pi.xterm, picture("terminal.png"));
  pi.press("escape");
  await pi.see("not pushed");
  pi.press("alt+m");
  await pi.see("type to search");
  await screenshot(pi.xterm, picture("menu.png"));
}

async function takeBrowser(sandbox: Sandbox): Promise<void> {
  const pi = await startRpc(sandbox, { extensions: [REPO_ROOT] });
  pi.model.script(read("package.json"), bash("ls"), "It has two modules, and no dependencies.");
  await pi.prompt("What is in this project?");
  await pi.send({ type: "new_session" });
  pi.model.script(read("check.js"), bash("grep -n total cart.js"), "It checks one sum, and no empty cart.");
  await pi.prompt("What does the check cover?");
  await pi.send({ type: "new_session" });
  pi.model.script(...FIX, bash("node check.js"), "`total` started its sum at **1**. It now starts at 0.");
  await pi.prompt(TASK);
  await pi.prompt("/pocket");

  const browser = await launchBrowser();
  sandbox.defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(pi.notices.at(-1) ?? "");
  await page.locator(".tile").nth(1).waitFor();
  await page.locator(".run").waitFor();
  for (const closed of await page.locator(".run:not([open]) > summary").all()) await closed.click();
  await page.locator(".call > summary", { hasText: "edit" }).click();
  await page.locator("ins").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: picture("pocket.png") });
}

for (const take of [takeTerminalAndMenu, takeBrowser]) {
  const sandbox = new Sandbox();
  try {
    sandbox.write("agent/settings.json", { theme: "dark", quietStartup: true });
    sandbox.write("project/cart.js", CART);
    sandbox.write("project/check.js", CHECK);
    sandbox.write("project/package.json", { type: "module" });
    await take(sandbox);
  } finally {
    await sandbox.dispose();
  }
}
