// The wait for a slow snapshot, on the page and in an editor.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { holdTimers, startTerminal } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { expect, it } from "vitest";
import { built, useOutside } from "./helpers.ts";
import { editorToolCalls, openPage } from "./readings.ts";

const touch = (name) => ({ tool: "bash", args: { command: `touch ${name}` } });

/** How long a call waits for a snapshot before the user is told. */
const WAIT_MS = 2000;

/** Its git holds the first snapshot until `release` is called. A call's wait for that gets long on `outwait`. */
async function useProject() {
  const sandbox = useOutside();
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const wait = `case "$*" in *check-ignore*) touch "${sandbox.root}/held"; while [ -e "${sandbox.root}/bin" ] && [ ! -e "${sandbox.root}/go" ]; do sleep 0.05; done ;; esac`;
  chmodSync(sandbox.write("bin/git", `#!/bin/sh\n${wait}\nexec "${git}" "$@"\n`), 0o755);
  sandbox.write("project/a", "");
  const timers = await holdTimers(sandbox, WAIT_MS);
  const env = { ...timers.env, PATH: `${sandbox.root}/bin:${process.env.PATH}` };
  async function outwait() {
    await expect.poll(() => existsSync(join(sandbox.root, "held"))).toBe(true);
    await expect.poll(timers.fire).toBeGreaterThan(0);
  }
  return {
    sandbox,
    env,
    outwait,
    release: () => sandbox.write("go", ""),
    files: () => readdirSync(sandbox.cwd).join(" "),
  };
}

const GAP = "you skipped its snapshot";

it("the page skips the wait, and after its Wait the terminal's key still does", async () => {
  const { sandbox, env, outwait, release, files } = await useProject();
  const extensions = built("changes", "pocket-toolcall");
  const pi = await startTerminal(sandbox, { extensions, env, columns: 120, rows: 90 });
  pi.submit("/pocket control");
  await pi.see(/http:\/\/127\S+#\S+/);
  const page = await openPage(/http:\/\/127\S+#\S+/.exec(pi.screen)[0]);
  const prompt = page.locator(".prompt");
  const summaries = () => page.locator("[data-kind=changes] p").allTextContents();
  async function run(name) {
    pi.model.script(touch(name), "Ran it.");
    await page.getByRole("textbox", { name: "Message" }).fill("go");
    await page.getByRole("button", { name: "Send" }).click();
    await outwait();
  }
  await run("b");
  await prompt.getByRole("button", { name: "Skip" }).click();
  await expect.poll(summaries).toEqual([expect.stringContaining(GAP)]);

  await run("c");
  await prompt.getByText("it had got to 1 of 1 file").waitFor();
  await prompt.getByRole("button", { name: "Wait" }).click();
  await prompt.waitFor({ state: "detached" });
  expect(files()).toBe("a b");
  pi.type("\x13");
  await expect.poll(summaries).toEqual(Array(2).fill(expect.stringContaining(GAP)));

  await run("d");
  await prompt.waitFor();
  release();
  await expect.poll(async () => (await summaries())[2]).toBe("Changed 1 file: d");
  expect(await prompt.count()).toBe(0);
});

async function openEditor({ sandbox, env, outwait }, options = {}) {
  const editor = await startEditor(sandbox, { extensions: built("changes"), env, ...options });
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  async function run(name) {
    editor.model.script(touch(name), "Ran it.");
    const [reply] = await Promise.all([editor.prompt(sessionId, "go"), outwait()]);
    return reply;
  }
  return { editor, run };
}

it("an editor's form skips the wait, and is withdrawn when the snapshot is done", async () => {
  const project = await useProject();
  const { editor, run } = await openEditor(project);
  editor.onForm = ({ requestedSchema: { properties } }) => ({
    action: "accept",
    content: { value: properties.value.oneOf.find(({ title }) => title === "Skip").const },
  });
  await run("b");
  expect(editorToolCalls(editor).at(-1).title).toContain(GAP);
  editor.onForm = () => (project.release(), new Promise(() => undefined));
  await run("c");
  expect([editorToolCalls(editor).at(-1).title, editor.forms.length, editor.raw]).toEqual([
    "Changed 1 file: c",
    2,
    expect.stringContaining("cancel_request"),
  ]);
});

it("an editor without forms waits within its turn", async () => {
  const project = await useProject();
  // The editor is told nothing of the wait, so this ends it once its status is set.
  const releaser = project.sandbox.write(
    "releaser.mjs",
    `import { writeFileSync } from "node:fs";
     export default (pi) => pi.on("tool_call", (_event, { ui }) => {
       const { setStatus } = ui;
       ui.setStatus = (key, text) => (key === "changes-snapshot" && writeFileSync("../go", ""), setStatus(key, text));
     });`,
  );
  const { editor, run } = await openEditor(project, { extensions: [releaser, ...built("changes")], capabilities: {} });
  expect([(await run("b")).said, editorToolCalls(editor).at(-1).title]).toEqual([["Ran it."], "Changed 1 file: b"]);
});
