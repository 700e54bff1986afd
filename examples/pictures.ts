// Takes the README's pictures, of a real Pi with a scripted model. Usage: scripts/pnpm exec node examples/pictures.ts
import { join } from "node:path";
import { REPO_ROOT } from "@pi-consort/testkit/paths";
import { Sandbox } from "@pi-consort/testkit/sandbox";
import { screenshot } from "@pi-consort/testkit/screenshot";
import { startTerminal } from "@pi-consort/testkit/terminal";

const CHECK = `import { total } from "./cart.js";
if (total([5, 5]) !== 10) { console.log("total([5, 5]) is " + total([5, 5]) + ", expected 10"); process.exit(1); }`;
const ROUNDING = {
  label: "Rounding",
  prompt: "How should the total be rounded?",
  options: ["To the nearest cent", "Always down"],
};

const sandbox = new Sandbox();
try {
  sandbox.write("agent/settings.json", { theme: "dark", quietStartup: true, defaultTools: ["+grep"] });
  sandbox.write(
    "project/cart.js",
    "export const total = (prices) =>\n  prices.reduce((sum, price) => sum + price, 1);\n",
  );
  sandbox.write("project/check.js", CHECK);
  sandbox.write("project/package.json", { type: "module" });
  const pi = await startTerminal(sandbox, { columns: 72, rows: 26, extensions: [REPO_ROOT] });
  pi.model.script(
    [
      ...["cart.js", "check.js"].map((path) => ({ tool: "read", args: { path } })),
      { tool: "grep", args: { pattern: "total" } },
    ],
    { tool: "bash", args: { command: "node check.js" } },
    { tool: "edit", args: { path: "cart.js", edits: [{ oldText: "price, 1)", newText: "price, 0)" }] } },
    { tool: "ask_user", args: { questions: [ROUNDING] } },
    "The total is right now.",
  );
  pi.submit("The cart's total is wrong. Please fix it.");
  await pi.see("Always down");
  await screenshot(pi.xterm, join(REPO_ROOT, "docs/images/terminal.png"));
  await pi.click("To the nearest cent");
  await pi.see("right now");
  pi.press("alt+m");
  await pi.see("type to search");
  await screenshot(pi.xterm, join(REPO_ROOT, "docs/images/menu.png"));
} finally {
  await sandbox.dispose();
}
