// One change reads alike in an approval, in a call and in the review, on every surface.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startTerminal } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { expect, it } from "vitest";
import { built, useOutside } from "./helpers.ts";
import { editorToolCalls, openPage, terminalCalls } from "./readings.ts";

const ASK_MODE = ["--approvals-mode", "ask"];
const PATH = "@types/x.d.ts";
const [BEFORE, AFTER] = ["type Kept = 1;\ntype Old = 2;\n", "type Kept = 1;\ntype New = 3;\n"];
const write = (path, content) => ({ tool: "write", args: { path, content } });

/** Pi before 1.11 dropped a path's `@`, so the file that it would have opened is there too. */
function useProject() {
  const sandbox = useOutside();
  sandbox.write("project/types/x.d.ts", "type Other = 0;\n");
  return { sandbox, path: sandbox.write(`project/${PATH}`, BEFORE) };
}

it("the terminal and the page show a write under @types as an overwrite of that file", async () => {
  const { sandbox, path } = useProject();
  const extensions = built("approvals", "changes", "tool-display", "pocket-toolcall");
  const pi = await startTerminal(sandbox, { extensions, args: ASK_MODE, columns: 120, rows: 90 });
  pi.submit("/pocket control");
  await pi.see(/http:\/\/127\S+#\S+/);
  const page = await openPage(/http:\/\/127\S+#\S+/.exec(pi.screen)[0]);
  const showsDiff = (within) =>
    expect
      .poll(() => page.locator(`${within} .diff-line`).allTextContents())
      .toEqual(["1  type Kept = 1;", "2 -type Old = 2;", "2 +type New = 3;"]);
  await page.getByRole("textbox", { name: "Message" }).waitFor();

  pi.model.script(write(PATH, AFTER), "Finished.");
  pi.submit("go");
  await pi.see("enter choose");
  expect(pi.screen).toMatch(
    /Overwrite @types\/x\.d\.ts\?[^]*M @types\/x\.d\.ts \+1 −1\n1 +type Kept = 1;\n2 - type Old = 2;\n2 \+ type New = 3;/,
  );
  await showsDiff(".prompt");
  expect(await page.locator(".prompt summary").textContent()).toBe(`${PATH} +1 −1`);

  pi.press("enter");
  await pi.see("Finished.");
  expect([terminalCalls(pi), readFileSync(path, "utf8")]).toEqual([[`done write ${PATH} → +1 −1`], AFTER]);
  expect(pi.screen).toMatch(/2 - type Old = 2;\n +2 \+ type New = 3;/);
  await page.locator(".call > summary").click();
  await showsDiff(".call");
  await page
    .getByRole("button", { name: /Review/ })
    .first()
    .click();
  await showsDiff("dialog");
});

it("an editor shows a write under @types as an overwrite of that file", async () => {
  const { sandbox, path } = useProject();
  const editor = await startEditor(sandbox, { extensions: built("approvals", "changes"), args: ASK_MODE });
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  editor.onPermission = ({ options }) => options.find(({ kind }) => kind === "allow_once").optionId;
  editor.model.script(write(PATH, AFTER), "Finished.");
  await editor.prompt(sessionId, "go");
  await editor.prompt(sessionId, "/changes");

  const views = [editor.permissions[0].toolCall, ...editorToolCalls(editor).filter(({ kind }) => kind === "edit")].map(
    ({ content, locations }) => ({
      diffs: content.filter(({ type }) => type === "diff"),
      paths: locations.map((location) => location.path),
    }),
  );
  const view = { diffs: [{ type: "diff", path, oldText: BEFORE, newText: AFTER }], paths: [path] };
  expect(views).toEqual([view, view, view]);
  expect(readFileSync(join(sandbox.cwd, "types/x.d.ts"), "utf8")).toBe("type Other = 0;\n");
});

it("an editor says that a write replaces a file which could not be compared", async () => {
  const sandbox = useOutside();
  const path = sandbox.write("project/logo.png", "\0binary");
  const editor = await startEditor(sandbox, { extensions: built("approvals"), args: ASK_MODE });
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  editor.onPermission = ({ options }) => options.find(({ kind }) => kind === "allow_once").optionId;
  editor.model.script(write("logo.png", "text\n"), "Finished.");
  await editor.prompt(sessionId, "go");
  for (const { content } of [editor.permissions[0].toolCall, editorToolCalls(editor)[0]]) {
    expect(content).toContainEqual({ type: "diff", path, oldText: "", newText: "text\n" });
    expect(JSON.stringify(content)).toContain("over a file that was not compared");
  }
});
