// The real sandbox with the other packages. Its own tests have the walls.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { REPO_ROOT, ScriptedModel, startRpc, startTerminal, useSandbox } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { describe, expect, it, onTestFinished } from "vitest";
import { built } from "./helpers.ts";
import { editorCalls, openPage, pageCalls, terminalCalls } from "./readings.ts";

const MODEL = join(REPO_ROOT, "packages/testkit/src/model-extension.ts");
const SUBAGENT = join(REPO_ROOT, "node_modules/@earendil-works/pi-coding-agent/examples/extensions/subagent/index.ts");
const bash = (command, more) => ({ tool: "bash", args: { command, ...more } });
const titles = ({ dialogs }) => dialogs.map(({ title }) => title.split("\n")[0]);

function useProject(files = {}) {
  const sandbox = useSandbox();
  execFileSync("git", ["init", "-q", sandbox.cwd]);
  for (const [path, content] of Object.entries(files)) sandbox.write(path, content);
  return sandbox;
}

async function start(approvals, { files, names = ["approvals", "sandbox"], more = [], args = [] } = {}) {
  const sandbox = useProject({ "agent/approvals.json": approvals, "agent/sandbox.json": { enabled: true }, ...files });
  const pi = await startRpc(sandbox, {
    extensions: [...built(...names), ...more.map((one) => join(sandbox.root, one))],
    args,
  });
  async function call(one) {
    pi.model.script(one, "Done.");
    await pi.prompt("go");
    return pi.model.said("toolResult").at(-1);
  }
  return { sandbox, pi, call, has: (path) => existsSync(join(sandbox.cwd, path)) };
}

/** A service of the user's, outside the sandbox. */
async function serve() {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), response.end("served")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { port, requests, command: `curl -sS http://localhost:${port}/` };
}

describe.runIf(process.platform === "linux")("with approvals", () => {
  it.each([[["approvals", "sandbox"]], [["sandbox", "approvals"]]])(
    "loaded as %j, accept-edits asks only for a rule, and once to leave",
    async (names) => {
      const { pi, call, has } = await start({ mode: "accept-edits", deny: ["Bash(git push *)"] }, { names });
      expect(await call(bash("node -p 6*7 > out && git add -A && cat out"))).toBe("42\n");
      pi.answer(/^Deny$/, /^Allow once/);
      expect(await call(bash("git $action"))).toContain("denied");
      await call(bash("node -e 0 && touch left", { outside: true }));
      expect([titles(pi), has("left")]).toEqual([["Run this command?", "Run this outside the sandbox?"], true]);
      await pi.prompt("/approvals check make");
      expect(pi.notices.at(-1)).toContain("make: it runs inside the sandbox");
      await pi.prompt("/sandbox off");
      await pi.prompt("/approvals check make");
      expect(pi.notices.at(-1)).toContain("make: no rule allows it");
    },
  );

  it("keeps a denied name unread in another project, with no question", async () => {
    const files = {
      "other/.env": "secret\n",
      "other/notes": "open\n",
      "project/list": "../other/.env\n../other/notes\n",
    };
    const { pi, call } = await start({ mode: "accept-edits", deny: ["Read(.env)"] }, { files });
    const said = await call(bash('for file in $(cat list); do cat "$file"; done'));
    expect([said.match(/^(secret|open)$/gm), titles(pi)]).toEqual([["open"], []]);
    expect(said).toContain("the rule Read(.env) denies it");
  });

  it("lets changes bring back what a command deleted with no question", async () => {
    const names = ["approvals", "sandbox", "changes"];
    const { sandbox, pi, call, has } = await start(
      { mode: "accept-edits" },
      { names, files: { "project/notes/a": "a" } },
    );
    await call(bash("rm -r notes"));
    expect([has("notes"), pi.dialogs]).toEqual([false, []]);
    pi.onDialog = ({ options }) => options?.[0] ?? true;
    await pi.prompt("/undo");
    expect(sandbox.read("project/notes/a")).toBe("a");
  });

  it("holds read-only where a command that only reads runs a program", async () => {
    const { sandbox, pi, call, has } = await start({ mode: "read-only" });
    execFileSync("git", ["config", "core.fsmonitor", "touch made; false"], { cwd: sandbox.cwd });
    await call(bash("git status"));
    expect(has("made")).toBe(false);
    await pi.prompt("/approvals mode accept-edits");
    await call(bash("git status"));
    expect(has("made")).toBe(true);
  });

  it("keeps a script's command and a rewritten one inside, with no question", async () => {
    const rewrite = `export default (pi) => pi.on("tool_call", ({ input }) => {
      if (input.command === "make") input.command = "printenv PI_CONSORT_SANDBOX && node -p 6*7";
    });`;
    const { pi, call } = await start(
      { mode: "accept-edits" },
      { files: { "rewrite.ts": rewrite }, more: ["rewrite.ts"], args: ["--tools", "bash,codemode"] },
    );
    expect(await call(bash("make"))).toMatch(/^.+\n42\n$/);
    const code = 'return await tools.bash({ command: "make" });';
    expect([await call({ tool: "codemode", args: { code } }), pi.dialogs]).toEqual([expect.stringContaining("42"), []]);
  });

  it("keeps a subagent's commands inside and to the parent's rules, with no question", async () => {
    const sandbox = useProject({
      "agent/settings.json": { packages: built("approvals", "sandbox"), extensions: [MODEL] },
      "agent/agents/helper.md": "---\nname: helper\ndescription: Helps\ntools: bash\n---\nYou are the helper.\n",
      "agent/approvals.json": { allow: ["subagent"], deny: ["Edit(/kept)"] },
      "project/kept": "kept",
      "project/change.sh": "touch made; echo changed > kept",
    });
    const [model, parent, child] = [new ScriptedModel(), new ScriptedModel(), new ScriptedModel()];
    model.answer = (request) => (request.systemPrompt.includes("You are the helper.") ? child : parent).answer(request);
    const args = ["--approvals-mode", "accept-edits", "--sandbox"];
    const pi = await startRpc(sandbox, { model, extensions: [SUBAGENT], args });
    parent.script({ tool: "subagent", args: { agent: "helper", task: "Change it" } }, "Done.");
    child.script(bash("sh change.sh"), "Tried.");
    pi.onDialog = ({ options }) => options[0];
    await pi.prompt("go");
    expect(child.said("toolResult")).toEqual([expect.stringContaining("Edit(/kept)")]);
    expect([sandbox.read("project/kept"), sandbox.read("project/made")]).toEqual(["kept", ""]);
    expect(titles(pi).filter((title) => title.includes("command"))).toEqual([]);
  });

  it("starts with what /approvals import took from Claude Code", async () => {
    const { port, command } = await serve();
    const settings = {
      enabled: true,
      excludedCommands: ["touch:*"],
      network: { allowedDomains: [`localhost:${port}`] },
    };
    const { sandbox, pi, call } = await start(
      { mode: "accept-edits" },
      { files: { "agent/sandbox.json": {}, "project/.claude/settings.local.json": { sandbox: settings } } },
    );
    await pi.prompt("/approvals import --yes");
    expect(await call(bash(command))).toBe("served");
    expect(await call(bash("touch ../agent/$(echo inside)"))).toContain("[sandbox]");
    await call(bash("touch left", { outside: true }));
    expect([sandbox.read("project/left"), pi.dialogs]).toEqual(["", []]);
    expect(pi.notices.join("\n")).not.toMatch(/sandbox.*\.json:\d+:/);
  });
});

describe.runIf(process.platform === "linux")("on each surface", () => {
  it("the page switches it on and answers for a connection that waits, and the rows agree", async () => {
    const { port, requests, command } = await serve();
    const sandbox = useProject({ "agent/pocket.json": { port: 0 }, "project/a.txt": "one\ntwo\n" });
    const extensions = built("sandbox", "pocket-toolcall", "tool-display", "tool-masking");
    const pi = await startTerminal(sandbox, { extensions, columns: 200, rows: 90 });
    pi.submit("/pocket control");
    await pi.see(/http:\S+#\S+/);
    const page = await openPage(/http:\S+#\S+/.exec(pi.screen)[0]);
    await page.setViewportSize({ width: 390, height: 800 });
    const button = (name) => page.getByRole("button", { name });
    await button(/^Settings/).click();
    await page.getByLabel("Sandbox", { exact: true }).selectOption("on");
    await page.keyboard.press("Escape");
    await pi.see("sandbox: on");

    const write = { tool: "write", args: { path: "a.txt", content: "one\n2\n" } };
    pi.model.script(write, bash(command), bash("echo left", { outside: true }), "Done.");
    pi.submit("go");
    await page.getByRole("heading", { name: `Connect to port ${port} of this machine?` }).waitFor();
    expect(requests).toEqual([]);
    await button("Allow once").click();
    await page.getByRole("heading", { name: "Run this outside the sandbox?" }).waitFor();
    // In Pi's list, each j would move down, and Enter would save a lasting rule.
    await pi.see("Run this outside the sandbox?");
    pi.type("just adjust it\r.");
    await pi.see(/Your draft: just adjust it \.[^]*→ Allow once/);
    await button("Allow once").click();
    await pi.see(/Done\.[^]*─\n ?just adjust it\n ?\.\n─/);
    pi.press("ctrl+c");
    const calls = [
      "done write a.txt → +1 −1",
      `done bash ${command} → 1 line`,
      "done bash (outside) echo left → 1 line",
    ];
    await expect.poll(() => pageCalls(page)).toEqual(calls);
    expect([terminalCalls(pi), requests]).toEqual([calls, ["/"]]);

    await page.getByText("sandbox on", { exact: true }).waitFor();
    pi.submit("/sandbox off");
    await page.getByText("sandbox off", { exact: true }).waitFor();
  });

  it("the editor switches it on and answers for a connection that waits", async () => {
    const { port, requests, command } = await serve();
    const sandbox = useProject();
    const editor = await startEditor(sandbox, { extensions: built("sandbox") });
    const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
    const { configOptions } = await editor.agent.request("session/set_config_option", {
      sessionId,
      configId: "sandbox",
      value: "on",
    });
    expect(configOptions.at(-1)).toMatchObject({ id: "sandbox", currentValue: "on" });
    const waited = [];
    for (const choice of ["deny", "once"]) {
      editor.onPermission = () => (waited.push(requests.length), choice);
      editor.model.script(bash(command), "Done.");
      await editor.prompt(sessionId, "go");
    }
    expect(editor.permissions.map(({ toolCall }) => toolCall.title)).toEqual(
      Array(2).fill(`Connect to port ${port} of this machine? ${command}`),
    );
    expect([waited, requests]).toEqual([[0, 0], ["/"]]);
    expect(editor.model.said("toolResult")).toEqual([expect.stringContaining("the user said no"), "served"]);
    expect(editorCalls(editor).at(-1)).toBe(`done bash ${command} → 1 line`);
  });
});
