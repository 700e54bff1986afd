import { join } from "node:path";
import { REPO_ROOT, useSandbox } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";

/** Somebody else's extension, which knows nothing of the bridge. */
const STRANGER = `
import { existsSync } from "node:fs";
export default (pi) => {
  const command = (name, handler) => pi.registerCommand(name, { handler: async (args, ctx) => handler(args, ctx) });
  const show = (content, more) => pi.sendMessage({ customType: "x", content, display: true, ...more });
  command("show", () => {
    show([{ type: "text", text: "\\x1b[31mshown" }, { type: "image", data: "PRIVATE", mimeType: "image/png" }], { details: "PRIVATE" });
    show("PRIVATE", { display: false });
  });
  command("flood", () => { for (let i = 0; i < 9; i++) show("é".repeat(9000)); });
  command("later", () => pi.sendMessage({ customType: "x", content: "kept", display: true }, { deliverAs: "nextTurn" }));
  command("chrome", (_, { ui }) => { ui.notify("PRIVATE", "warning"); ui.setStatus("a", "PRIVATE"); ui.setWidget("a", ["PRIVATE"]); ui.setTitle("PRIVATE"); });
  command("throw", () => { throw new Error("PRIVATE"); });
  command("run", () => pi.sendUserMessage("slowly"));
  pi.on("input", async ({ text }) => { if (text === "slowly") await new Promise((done) => setTimeout(done, 700)); });
  command("dialogs", async (_, { ui }) => show(JSON.stringify([await ui.select("Pick", ["a", "b"]), await ui.confirm("Sure?", "Really"), await ui.input("Name"), await ui.editor("Edit", "draft")])));
  command("markdown", () => show("# __init__.py\\n![x](http://127.0.0.1:9/x.png)"));
  command("rename", (args) => pi.setSessionName(args));
  command("secret", async (_, { ui }) => show(String(await ui.input("Your API key"))));
  command("impatient", (_, { ui }) => ui.select("Quick", ["a"], { signal: AbortSignal.timeout(100) }));
  command("background", (_, { cwd }) => {
    const timer = setInterval(() => existsSync(cwd + "/now") && (clearInterval(timer), pi.sendUserMessage("background")), 20);
  });
  command("stuck", () => { show("stuck"); return new Promise(() => {}); });
  command("new", (_, ctx) => ctx.newSession());
  command("back", (_, ctx) => ctx.navigateTree(ctx.sessionManager.getBranch()[0].id));
  command("pid", () => show(String(process.pid)));
  command("crash", () => process.kill(process.pid, "SIGKILL"));
  command("garble", async () => void (await import("node:fs")).writeSync(1, '{"type":oops\\n'));
  command("terminal", () => show("PRIVATE"));
  pi.events.on("pi-consort:terminal-commands", ({ add }) => add("terminal"));
};`;

export async function start({ sandbox = useSandbox(), extensions = [], ...options } = {}) {
  const editor = await startEditor(sandbox, {
    extensions: [sandbox.write("stranger.mjs", STRANGER), ...extensions],
    ...options,
  });
  const place = { cwd: sandbox.cwd, mcpServers: [] };
  async function open(more) {
    const { sessionId, configOptions } = await editor.agent.request("session/new", { ...place, ...more });
    const cancel = () => editor.agent.notify("session/cancel", { sessionId });
    return { sessionId, configOptions, cancel, say: (prompt) => editor.prompt(sessionId, prompt) };
  }
  return { sandbox, editor, place, open };
}

export async function session(options) {
  const started = await start(options);
  return { ...started, ...(await started.open()) };
}

export const ofKind = (updates, kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
export const output = (text) => `Extension output:\n\n${text}`;
export const fencedOutput = (text) => output(`\`\`\`\n${text}\n\`\`\``);
export const built = (...names) => names.map((name) => join(REPO_ROOT, "packages", name, "dist/extension/index.ts"));
