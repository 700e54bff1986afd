// An undo's plan and /rewind on each surface.
import { readdirSync } from "node:fs";
import { startRpc, startTerminal } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { expect, it } from "vitest";
import { built, useOutside } from "./helpers.ts";
import { openPage } from "./readings.ts";

const write = (path, content) => ({ tool: "write", args: { path, content } });
/** It lasts past a brief call, and names none of the files that it changes. */
const FORMAT = { tool: "bash", args: { command: "sh ../format" } };

function useProject() {
  const sandbox = useOutside();
  sandbox.write("format", "sleep 1; echo formatted | tee one.md two.md\n");
  sandbox.write("project/conflict.txt", "old\n");
  const turn = [...["a.txt", "b.txt", "conflict.txt"].map((path) => write(path, "new\n")), FORMAT, "Finished."];
  const editByHand = () => sandbox.write("project/conflict.txt", "mine\n");
  return { sandbox, turn, editByHand, files: () => readdirSync(sandbox.cwd).sort().join(" ") };
}

it("the terminal keeps the warnings in sight, and rewinds", async () => {
  const { sandbox, turn, editByHand, files } = useProject();
  const pi = await startTerminal(sandbox, { extensions: built("changes"), columns: 80, rows: 30 });
  pi.model.script(...Array.from({ length: 40 }, (_, index) => write(`many/${index}`, "")), ...turn);
  pi.submit("Make the files");
  await pi.see("2 files changed while");
  editByHand();
  pi.submit("/undo");
  await pi.see(/Undo turn 1\?[^]*more files\n.*keep +2 files[^]*leave +conflict.txt[^]*→ Yes\n/);
  pi.press("down", "down", "down", "enter");
  await pi.see("42 of 44 files ticked");
  pi.type("b.txt");
  pi.press("enter");
  await pi.see("41 of 44");
  pi.press("escape");
  await pi.see("type to search");
  pi.press("escape");
  await pi.see("It changes 41 files");
  pi.press("enter");
  await pi.see("Undid turn 1: 41 files changed, 4 files left");
  expect(files()).toBe("b.txt conflict.txt one.md two.md");

  pi.submit("/rewind");
  await pi.see(/Make the files.*undone/);
  pi.press("enter");
  await pi.see("Only the files");
  pi.press("enter");
  await pi.see(/delete +b.txt[^]*→ Yes/);
  pi.press("down", "down", "enter");
  await pi.see(/Rewound the conversation[^]*─\n ?Make the files\n─/);
  expect([files(), pi.screen]).toEqual(["conflict.txt", expect.not.stringMatching(/Finished\.|Bring the files/)]);
});

it("a small terminal has the user read each conflict, and counts them beside the answers", async () => {
  const { sandbox, files } = useProject();
  const pi = await startTerminal(sandbox, { extensions: built("changes"), columns: 80, rows: 24 });
  const names = Array.from({ length: 30 }, (_, index) => `file${index}`);
  pi.model.script(
    [...names, "a.txt", "b.txt"].map((name) => write(name, "new\n")),
    "Finished.",
  );
  pi.submit("go");
  await pi.see("Changed 32 files");
  for (const name of names) sandbox.write(`project/${name}`, "mine\n");
  pi.submit("/undo");
  await pi.see("enter read on");
  pi.press("enter");
  await pi.see("enter choose");
  pi.press("enter");
  await pi.see(/It can't restore 30 files\.\n\n.*→ Yes/);
  expect(files()).toContain("a.txt");
  pi.press("enter");
  await expect.poll(files).not.toContain("a.txt");
});

it("the page chooses within a plan, and gets the message back from a rewind", async () => {
  const { sandbox, turn, editByHand, files } = useProject();
  const pi = await startTerminal(sandbox, { extensions: built("changes", "pocket-toolcall"), columns: 120, rows: 90 });
  pi.submit("/pocket control");
  await pi.see(/http:\/\/127\S+#\S+/);
  const page = await openPage(/http:\/\/127\S+#\S+/.exec(pi.screen)[0]);
  const box = page.getByRole("textbox", { name: "Message" });
  const tap = (name) => page.locator(".prompt").getByRole("button", { name }).click();
  const send = async (text) => (await box.fill(text), page.getByRole("button", { name: "Send" }).click());
  pi.model.script(...turn);
  await send("Make the files");
  await pi.see("2 files changed while");
  editByHand();
  await send("/undo");
  await pi.see("Undo turn 1?");
  pi.type("/login\r");
  await pi.see("Your draft: /login");
  await tap("Save the stored version");
  await page.getByText("is now in conflict.txt.stored").waitFor();
  // The draft's Enter does not answer the next question either.
  await pi.see(/Your draft: \/login[^]*Undo turn 1\?/);
  pi.type("\r!");
  await pi.see("Your draft: /login !");
  await tap("Choose the files");
  await page.getByRole("checkbox", { name: "b.txt" }).click();
  await page.getByText("1 of 4 files ticked").waitFor();
  await tap("Done");
  await tap("Yes, and the 2 files");
  await expect.poll(files).toBe("b.txt conflict.txt conflict.txt.stored");

  await send("/rewind");
  await tap("Make the files");
  await tap("The files and the conversation");
  await tap("Yes, rewind");
  await expect.poll(() => box.inputValue()).toBe("Make the files");
  expect([files(), await page.getByText("Finished.").count()]).toEqual(["conflict.txt conflict.txt.stored", 0]);
});

it("an editor with forms offers a plan's other answers, and rewinds", async () => {
  const { sandbox, turn, files } = useProject();
  const editor = await startEditor(sandbox, { extensions: built("changes") });
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  editor.model.script(...turn);
  await editor.prompt(sessionId, "Make the files");
  editor.onForm = () => ({ action: "accept", content: { value: true } });
  for (const command of ["/undo", "/redo"]) await editor.prompt(sessionId, command);
  editor.onForm = ({ requestedSchema: { properties } }) => {
    const field = properties.instead ? "instead" : "value";
    return { action: "accept", content: { [field]: properties[field].oneOf[0].const } };
  };
  const { said } = await editor.prompt(sessionId, "/rewind");
  expect([said.at(-1), files()]).toEqual([
    expect.stringContaining("Rewound the conversation. Rewound the files: 5 files changed."),
    "conflict.txt",
  ]);
});

it("an editor without forms asks the same in the conversation", async () => {
  const { sandbox, turn, files } = useProject();
  const editor = await startEditor(sandbox, { extensions: built("changes"), capabilities: {} });
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  const say = async (text) => (await editor.prompt(sessionId, text)).said.join("\n");
  editor.model.script(...turn);
  await say("Make the files");
  expect(await say("/rewind")).toContain("1. Make the files");
  expect(await say("1")).toContain("3. Only the files");
  expect(await say("3")).toMatch(/1\. Yes\n2\. No\n3\. .*Yes, and the 2 files.*\n4\. Choose the files/);
  await say("4");
  await say("a.txt");
  await say("Done");
  expect([await say("yes"), files()]).toEqual([expect.stringContaining("Rewound"), "a.txt conflict.txt one.md two.md"]);
});

it("plain RPC rewinds with dialogs", async () => {
  const { sandbox, files } = useProject();
  const pi = await startRpc(sandbox, { extensions: built("changes") });
  pi.model.script(write("a.txt", "new\n"), "Finished.");
  await pi.prompt("Make the file");
  pi.answer(/^Make the file/, "The files and the conversation", true);
  await pi.prompt("/rewind");
  await expect.poll(() => pi.displayed.at(-1)).toContain("Rewound the conversation");
  expect(files()).toBe("conflict.txt");
});
