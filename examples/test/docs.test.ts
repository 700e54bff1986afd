// Runs the code and config examples of docs/*.md. Most share one Pi that has the built extensions.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT, runPrint, Sandbox, startRpc, startTerminal, useSandbox } from "@pi-consort/testkit";
import { docExample } from "@pi-consort/testkit/doc-example";
import { afterAll, beforeAll, expect, it } from "vitest";

const INSTALLED = ["tool-masking", "approvals", "changes", "ask-events", "clickable-menu"];

const NEW_IMPORT = /^\+(.*)/m.exec(docExample("docs/migrating.md", "TOOLSET_EVENTS"))[1];
const EXAMPLES = {
  menu: docExample("docs/channels.md", "MENU_ITEMS_CHANNEL"),
  status: docExample("docs/channels.md", "pi-consort:call-status"),
  oops: docExample("docs/channels.md", "CHANGES_CHANNEL"),
  plan: docExample("docs/channels.md", "APPROVALS_MODE_CHANNEL"),
  present: docExample("docs/channels.md", "ASK_PRESENT_CHANNEL"),
  deploy: docExample("docs/prompts.md", "askUser"),
  surface: docExample("docs/prompts.md", "attachSurface"),
  lint: docExample("docs/surfaces.md", "lint-status"),
  migrated: `${NEW_IMPORT}
    export default (pi) => {
      pi.registerTool({ name: "mine", label: "", description: "", parameters: { type: "object" } });
      defineToolset(pi, { id: "migrated", names: new Set(["mine"]), persistKey: "toolset-state:migrated" });
      pi.events.on(TOOLSET_EVENTS.changed, ({ id, enabled }) => console.error(id, enabled));
    };`,
};

// The examples leave these two files to the reader.
const POLICY = `export const askPolicyServer = async ({ command }) => command !== "echo forbidden";`;
const PHONE = `import { existsSync } from "node:fs";
  export const askOnMyPhone = async ({ questions }) => ({ [questions[0].id]: { customText: "From my phone" } });
  export const phone = { display: () => ({
    remove: () => console.error("Card removed"),
    warn: (reason) => console.error("Card warns:", reason),
    async onSubmit(submit) {
      if (!existsSync("phone-in-hand")) return;
      await submit({ confirmed: "maybe" });
      await submit({ confirmed: true });
    },
  }) };`;

const sandbox = new Sandbox();
let pi;

beforeAll(async () => {
  sandbox.write("examples/policy.ts", POLICY);
  sandbox.write("examples/phone.ts", PHONE);
  symlinkSync(join(REPO_ROOT, "examples/node_modules"), join(sandbox.root, "examples/node_modules"), "junction");
  sandbox.write("project/.pi/approvals.json", docExample("docs/config.md", "Read(.env)"));
  pi = await startRpc(sandbox, {
    extensions: [
      ...INSTALLED.map((name) => join(REPO_ROOT, "packages", name)),
      ...Object.entries(EXAMPLES).map(([name, code]) => sandbox.write(`examples/${name}.ts`, code)),
    ],
  });
});
afterAll(() => sandbox.dispose());

async function resultOf(tool, args) {
  pi.model.script({ tool, args });
  await pi.prompt("go");
  return pi.model.said("toolResult").at(-1);
}

async function replyTo(command) {
  await pi.prompt(command);
  return pi.displayed.at(-1);
}

it("the examples load, with only a reminder to trust the project's rules", () => {
  expect([pi.errors, pi.notices]).toEqual([[], [expect.stringContaining("until you run /approvals trust")]]);
});

it("the menu example's toggle flips, and its command runs", async () => {
  pi.answer(/\[ ] Quiet mode/, /List the toolsets/);
  await pi.prompt("/menu");
  expect(pi.dialogs.at(-1).options).toContainEqual(expect.stringContaining("[x] Quiet mode"));
  await expect.poll(() => pi.displayed.at(-1)).toContain("[x] bash");
});

it("the call-status example lets one call run and blocks another", async () => {
  expect(await resultOf("bash", { command: "echo fine" })).toBe("fine\n");
  expect(await resultOf("bash", { command: "echo forbidden" })).toBe("Denied by policy");
});

it("the changes example undoes a turn", async () => {
  sandbox.write("project/a.txt", "before");
  await resultOf("write", { path: "a.txt", content: "after" });
  expect(sandbox.read("project/a.txt")).toBe("after");
  pi.answer(true);
  await pi.prompt("/oops");
  expect(sandbox.read("project/a.txt")).toBe("before");
});

it("the ask-present example answers the model's form", async () => {
  expect(await resultOf("ask_user", { questions: [{ id: "q", prompt: "Where?" }] })).toContain("From my phone");
});

it("the askUser example takes its answer from Pi's dialog, or from the surface example", async () => {
  const deployments = () => pi.notices.filter((notice) => notice === "Deploying.").length;
  pi.answer(false, true);
  await pi.prompt("/deploy");
  expect(deployments()).toBe(0);
  await pi.prompt("/deploy");
  expect(deployments()).toBe(1);

  pi.onDialog = () => new Promise(() => undefined);
  sandbox.write("project/phone-in-hand", "");
  await pi.prompt("/deploy");
  expect(deployments()).toBe(2);
  await expect.poll(() => pi.stderr).toMatch(/Card warns: .*confirmed[^]*Card removed/);
});

it("the safe output example replies over RPC and in print mode", async () => {
  expect(await replyTo("/lint")).toBe("Lint on save is on.");
  const extensions = [join(sandbox.root, "examples/lint.ts")];
  expect((await runPrint(useSandbox(), ["/lint"], { extensions })).stderr).toBe("Lint on save is on.\n");
});

it("the migrated import gives a toolset and its event", async () => {
  await pi.prompt("/toolsets disable migrated");
  await expect.poll(() => pi.stderr).toContain("migrated false");
});

it("the project's deny rule applies at once, and its allow rule after /approvals trust", async () => {
  sandbox.write("project/.env", "A=1");
  expect(await resultOf("read", { path: ".env" })).toContain("Read(.env)");
  await pi.prompt("/approvals mode ask");
  expect(await replyTo("/approvals check npm test")).toContain("It would ask");
  await pi.prompt("/approvals trust");
  expect(await replyTo("/approvals check npm test")).toContain("It would run");
});

it("the approvals-mode example sets the mode", async () => {
  await pi.prompt("/plan");
  expect(pi.notices.at(-1)).toBe("The mode is read-only.");
  expect(await resultOf("write", { path: "b.txt", content: "" })).toContain("read-only");
});

it("the tool-display config sets its preset, with no complaint", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/tool-display.json", docExample("docs/config.md", "preset"));
  const terminal = await startTerminal(sandbox, { extensions: [join(REPO_ROOT, "packages/tool-display")] });
  terminal.submit("/tool-display show");
  await terminal.see("balanced");
  expect(terminal.screen).not.toMatch(/Warning|Error/);
});
