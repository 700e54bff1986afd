import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { IS_LINUX, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { built, ofKind, session } from "./helpers.ts";

const capabilities = { fs: { readTextFile: true, writeTextFile: true } };
const read = (path) => ({ tool: "read", args: { path } });
const write = (path, content) => ({ tool: "write", args: { path, content } });
const edit = (path, oldText, newText) => ({ tool: "edit", args: { path, edits: [{ oldText, newText }] } });
const bash = (command) => ({ tool: "bash", args: { command } });
/** Every change during a command of up to 0.8 s counts as its own. A busy machine only makes this longer. */
const OUTLAST_BRIEF = "sleep 0.85";

async function open(files, options) {
  const sandbox = useSandbox();
  for (const [path, content] of Object.entries(files)) sandbox.write(path, content);
  const started = await session({ sandbox, capabilities, ...options });
  const { editor, say } = started;
  async function call(...calls) {
    editor.model.script(...calls);
    const { updates } = await say("Go");
    return { updates, results: editor.model.said("toolResult").slice(-calls.flat().length) };
  }
  const type = (name, text) => editor.buffers.set(join(sandbox.cwd, name), text);
  return { ...started, call, type };
}

it("reads and edits what the user sees, asks about that, and undoes only Pi's part", async () => {
  const files = {
    "project/a.txt": "\ufeffone\r\ntwo\r\n",
    "project/b.txt": "b\n",
    "agent/approvals.json": { mode: "ask" },
  };
  const { sandbox, editor, say, call, type } = await open(files, { extensions: built("approvals", "changes") });
  editor.onPermission = () => "once";
  type("a.txt", "mine\none\ntwo\n");
  const { results } = await call(read("a.txt"), edit("a.txt", "two", "TWO"));
  expect(results[0]).toMatch(/mine\r\none\r\ntwo[^]*It is not saved/);
  expect(editor.permissions[0].toolCall.content[0].newText).toMatch(/mine\s+one\s+TWO/);
  expect(sandbox.read("project/a.txt")).toMatch(/mine\r\none\r\nTWO\r\n$/);
  expect(editor.writes).toEqual([join(sandbox.cwd, "a.txt")]);
  await say("/undo");
  await say("1");
  expect(sandbox.read("project/a.txt")).toMatch(/mine\r\none\r\ntwo\r\n$/);

  type("b.txt", "b\nmine\n");
  expect((await call(write("b.txt", "new\n"))).results[0]).toContain("has unsaved changes in the user's editor");
  const conflict = await call(bash("echo theirs >> b.txt"), edit("b.txt", "b", "B"));
  expect(conflict.results[1]).toContain("may lack what a command has changed");
  const later = await call(read("b.txt"), write("b.txt", "new\n"), edit("b.txt", "b", "B"));
  expect(later.results.filter((text) => text.includes("may lack what a command has changed"))).toHaveLength(3);
  expect(sandbox.read("project/b.txt")).toBe("b\ntheirs\n");

  sandbox.write("project/c.txt", "c\n");
  editor.onPermission = () => (sandbox.write("project/c.txt", "c\nsaved\n"), "once");
  expect((await call(write("c.txt", "new\n"))).results[0]).toContain("was saved while this call waited");
  editor.onPermission = () => "once";

  // What an editor would save with other bytes, and what is not in its project, goes straight to the disk.
  await call([write("../outside.txt", "x"), write("mixed.txt", "a\r\nb\n"), write("new/deep.txt", "x\n")]);
  expect(editor.writes.slice(1)).toEqual([join(sandbox.cwd, "new/deep.txt")]);
  expect([sandbox.read("outside.txt"), sandbox.read("project/mixed.txt")]).toEqual(["x", "a\r\nb\n"]);
});

it("no longer reports an edit that the user has rejected, also in a loaded session", async () => {
  const lines = Array.from({ length: 30 }, (_, at) => `line ${at}\n`).join("");
  const files = { "project/a.txt": "one\n", "project/long.txt": lines };
  const { sandbox, editor, say, call, place, sessionId } = await open(files, { extensions: built("changes") });
  await call([edit("a.txt", "one", "ONE"), write("new.txt", "new\n")]);
  await call(edit("long.txt", "line 3\n", "three\n"), edit("long.txt", "line 25\n", "more\n"));
  sandbox.write("project/a.txt", "one\n");
  rmSync(join(sandbox.cwd, "new.txt"));
  sandbox.write("project/long.txt", lines.replace("line 25\n", "more\n"));

  const titles = (updates) => [
    ...new Map(updates.flatMap((one) => (one.title ? [[one.toolCallId, one.title]] : []))).values(),
  ];
  const { updates } = await say("/changes all");
  const expected = ["edit a.txt (rejected)", "write new.txt (file is gone)", "edit long.txt (rejected)"];
  expect(titles(updates)).toEqual(
    expect.arrayContaining([...expected, expect.stringMatching(/^Undone: Changed 2 files/)]),
  );
  const shown = ofKind(updates, "tool_call").flatMap(({ content }) => content);
  expect(shown).toMatchObject([
    { path: join(sandbox.cwd, "long.txt"), oldText: lines, newText: sandbox.read("project/long.txt") },
  ]);
  await say("Next");
  expect(editor.model.said("user").join()).toMatch(
    /has reviewed your edits[^]*a\.txt: rejected[^]*long\.txt: rejected/,
  );

  // An undo is no rejection.
  await call(edit("a.txt", "one", "1"));
  await say("/undo");
  await say("1");
  await say("Next");
  expect(editor.model.said("user").filter((text) => text.includes("has reviewed"))).toHaveLength(1);
  const from = editor.updates.length;
  await editor.agent.request("session/load", { ...place, sessionId });
  expect(titles(editor.updates.slice(from))).toEqual(expect.arrayContaining(expected));
});

it("keeps the user's typing and other turns apart from a rejected edit, and counts one that is put back", async () => {
  const { sandbox, say, call } = await open({ "project/a.txt": "1\n2\n3\n4\n5\n6" }, { extensions: built("changes") });
  const undo = async () => (await say("/undo"), await say("1"), sandbox.read("project/a.txt"));
  const marks = async () =>
    (await say("/changes all")).updates.flatMap(({ title }) => (/^edit/.test(title) ? title : []));
  await call(edit("a.txt", "2", "two"));
  await call(edit("a.txt", "4", "four"), bash("echo 0 | cat - a.txt > b && cp b a.txt && rm b"));
  sandbox.write("project/a.txt", "0\n1\n2\n3\nfour\n5\n6\nmine\n");
  expect(await marks()).toEqual(["edit a.txt (rejected)"]);
  sandbox.write("project/a.txt", "0\n1\ntwo\n3\nfour\n5\n6\nmine\n");
  expect(await marks()).toContain("edit a.txt");
  expect(await undo()).toBe("1\ntwo\n3\n4\n5\n6\nmine\n");

  sandbox.write("project/a.txt", "LATER 1\n2\n3\n4\n5\n6\nmine\n");
  expect((await say("/undo")).said.join()).toContain("There is nothing to undo.");
});

it("rejects what was built on a rejected passage, and no other passage that was rewritten since", async () => {
  const text = "a\nb\nc\nd\ne\nf\ng\n";
  const { sandbox, say, call } = await open({ "project/a.txt": text }, { extensions: built("changes") });
  const undo = async () => (await say("/undo"), await say("1"), sandbox.read("project/a.txt"));
  const first = await call(edit("a.txt", "b", "B1"), edit("a.txt", "d", "D1"), edit("a.txt", "f", "F"));
  const second = await call(edit("a.txt", "B1", "B2"), edit("a.txt", "D1", "D2"));
  const edits = ofKind([...first.updates, ...second.updates], "tool_call").filter(({ kind }) => kind === "edit");
  sandbox.write("project/a.txt", "a\nb\nc\nD2\ne\nmine\ng\n");
  const rejected = (await say("Next")).updates.filter(({ title }) => title === "edit a.txt (rejected)");
  expect(rejected.map(({ toolCallId }) => toolCallId)).toEqual([edits[0].toolCallId, edits[3].toolCallId]);
  expect(await undo()).toBe("a\nb\nc\nD1\ne\nmine\ng\n");
  expect(await undo()).toBe("a\nb\nc\nd\ne\nmine\ng\n");
});

const marksIn = (updates) => updates.flatMap(({ title }) => (/^(edit|write) .*\)$/.test(title) ? title : []));
const diffsIn = (updates) =>
  ofKind(updates, "tool_call").flatMap(({ content = [] }) => content.filter(({ type }) => type === "diff"));

it.each(["the same", "a later"])("notices an edit that goes back while a command of %s turn runs", async (when) => {
  const { sandbox, editor, say, call } = await open({ "project/c.txt": "one\n" }, { extensions: built("changes") });
  const first = edit("c.txt", "one", "ONE");
  if (when === "a later") await call(first);
  const wait = bash(`${OUTLAST_BRIEF}; touch ../started; until [ -e ../go ]; do sleep 0.02; done`);
  const running = when === "a later" ? call(wait) : call(first, wait);
  await expect.poll(() => existsSync(join(sandbox.cwd, "../started"))).toBe(true);
  sandbox.write("project/c.txt", "one\n");
  sandbox.write("go", "");
  expect(marksIn((await running).updates)).toContain("edit c.txt (taken back)");
  expect(diffsIn((await say("/changes all")).updates)).toEqual([]);
  await say("Next");
  expect(editor.model.said("user").join()).toMatch(/while a command ran[^]*c\.txt: taken back/);
  await say("/undo");
  await say("1");
  expect(sandbox.read("project/c.txt")).toBe("one\n");
});

it("takes no slow script's rewrite of an edit for the user's revert", async () => {
  const files = { "project/c.txt": "one\n", "make.sh": `${OUTLAST_BRIEF}; printf 'one\\ngenerated\\n' > c.txt` };
  const { editor, call } = await open(files, { extensions: built("changes") });
  await call(edit("c.txt", "one\n", "one\nlog(the, value)\n"));
  await call(bash("sh ../make.sh"));
  expect(editor.raw).toContain("(taken back)");
  expect(editor.raw).not.toContain("Undone");
});

it("can undo an edit that went while one command ran and came back during the next", async () => {
  const files = { "project/c.txt": "one\n", "put.sh": `${OUTLAST_BRIEF}; echo $1 > c.txt` };
  const { sandbox, say, call } = await open(files, { extensions: built("changes") });
  await call(edit("c.txt", "one", "ONE"), bash("sh ../put.sh one"), bash("sh ../put.sh ONE"));
  expect(JSON.stringify((await say("/changes all")).updates)).toContain("The session changed 1 file");
  expect((await say("/redo")).said.join()).toContain("nothing to redo");
  await say("/undo");
  await say("1");
  expect(sandbox.read("project/c.txt")).toBe("one\n");
});

it("doesn't blame the user for what a command took back, and can undo that command", async () => {
  const { sandbox, editor, say, call } = await open({ "project/c.txt": "one\n" }, { extensions: built("changes") });
  await call(edit("c.txt", "one", "ONE"));
  expect(marksIn((await call(bash("echo one > c.txt"))).updates)).toEqual(["edit c.txt (taken back)"]);
  expect(diffsIn((await say("/changes all")).updates)).toEqual([]);
  await say("Next");
  expect(editor.model.said("user").join()).not.toContain("rejected");
  for (const [text, title] of [
    ["ONE\n", "edit c.txt"],
    ["one\n", "edit c.txt (undone)"],
  ]) {
    await say("/undo");
    const titles = (await say("1")).updates.flatMap((update) => (/^edit/.test(update.title) ? update.title : []));
    expect([sandbox.read("project/c.txt"), titles]).toEqual([text, [title]]);
  }
});

it("notices a rejection while a slash command waits, just before a load, and after one", async () => {
  const names = ["a.txt", "b.txt", "c.txt"];
  const files = Object.fromEntries([...names, "d.txt"].map((name) => [`project/${name}`, "1\n2\n3\n"]));
  const { sandbox, editor, say, call, place, sessionId } = await open(files, { extensions: built("changes") });
  const reject = (name) => sandbox.write(`project/${name}`, "1\n2\n3\n");
  await call(...names.map((name) => edit(name, "2", "two")), edit("c.txt", "two", "TWO"));
  await call(edit("d.txt", "2", "two"));

  await say("/undo");
  reject("a.txt");
  // The undo must come at a later tick of the files' clock.
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(marksIn((await say("1")).updates)).toEqual(["edit d.txt (undone)", "edit a.txt (taken back)"]);

  reject("b.txt");
  const from = editor.updates.length;
  await editor.agent.request("session/load", { ...place, sessionId });
  expect(marksIn(editor.updates.slice(from))).toContain("edit b.txt (rejected)");

  reject("c.txt");
  const { updates } = await say("/changes all");
  expect(new Set(marksIn(updates))).toEqual(new Set(["edit c.txt (rejected)"]));
  expect(diffsIn(updates)).toEqual([]);
  await say("Next");
  const told = editor.model.said("user").join();
  expect(told).toMatch(/a\.txt: taken back[^]*b\.txt: rejected[^]*c\.txt: rejected/);
  expect(told).not.toMatch(/d\.txt: (rejected|taken back)/);
});

it("notices a rejection after a load, of a script's edit, and where the user had typed in or beside an edit", async () => {
  const text = "1\n2\n3\n4\n5\n";
  const names = ["script", "beside", "within", "deleted", "kept"];
  const files = Object.fromEntries(names.map((name) => [`project/${name}`, text]));
  const { sandbox, editor, say, call, place, sessionId } = await open(files, { args: ["--tools", "edit,codemode"] });
  const code = `await tools.edit(${JSON.stringify(edit("script", "3", "three").args)});`;
  const edits = ["beside", "within", "kept"].map((name) => edit(name, "3", "three\nmore"));
  await call({ tool: "codemode", args: { code } }, [...edits, edit("deleted", "3\n", "")]);
  const change = (name, from, to) =>
    sandbox.write(`project/${name}`, sandbox.read(`project/${name}`).replace(from, to));
  for (const name of ["beside", "deleted", "kept"]) change(name, "2", "mine");
  change("within", "more", "more of mine");
  await editor.agent.request("session/load", { ...place, sessionId });

  for (const name of ["beside", "deleted"]) sandbox.write(`project/${name}`, text.replace("2", "mine"));
  for (const name of ["script", "within"]) sandbox.write(`project/${name}`, text);
  change("kept", "5", "five");
  await say("Next");
  const told = editor.model.said("user").join("\n");
  expect(told.match(/\w+(?=: rejected)/g).sort()).toEqual(["beside", "deleted", "script", "within"]);
});

it("edits an unsaved buffer that has what a command changed, and no other", async () => {
  const text = "one\ntwo\nthree\n";
  const files = Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [`project/${name}.txt`, text]));
  const { sandbox, say, call, type } = await open(files, { extensions: built("changes") });
  await call(
    bash("echo four >> a.txt; echo four >> b.txt; echo four | tee -a e.*; printf 'one\\ntwo\\n' > c.txt"),
    bash("echo five >> b.txt; touch e.txt"),
  );
  await call(edit("d.txt", "one", "ONE"));
  await say("/undo");
  await say("1");
  type("a.txt", `${text}four\nmine\n`);
  type("b.txt", `mine\n${text}four\n`);
  type("c.txt", "one\ntwo\nthree, mine\n");
  type("d.txt", `${text}mine\n`);
  type("e.txt", `mine\n${text}`);
  const { results } = await call(...["a", "b", "c", "d", "e"].map((name) => edit(`${name}.txt`, "two", "TWO")));
  expect(results.map((result) => result.includes("may lack"))).toEqual([false, true, true, false, true]);
  expect(sandbox.read("project/a.txt")).toBe("one\nTWO\nthree\nfour\nmine\n");
  expect(sandbox.read("project/d.txt")).toBe("one\nTWO\nthree\nmine\n");
});

it("notices a rejection that comes just before the next edit of the file", async () => {
  const { sandbox, call } = await open({ "project/c.txt": "1\n2\n3\n" });
  const next = () => (sandbox.write("project/c.txt", "1\n2\n3\n"), edit("c.txt", "3", "three"));
  expect(marksIn((await call(edit("c.txt", "1", "one"), next)).updates)).toEqual(["edit c.txt (rejected)"]);
});

it("says of a renamed file only that it is gone", async () => {
  const { sandbox, editor, say, call } = await open({});
  await call(write("n.txt", "new\n"));
  renameSync(join(sandbox.cwd, "n.txt"), join(sandbox.cwd, "m.txt"));
  expect(marksIn((await say("Next")).updates)).toEqual(["write n.txt (file is gone)"]);
  expect(editor.model.said("user").join()).toContain("n.txt: file is gone");
  expect(editor.model.said("user").join()).not.toMatch(/rejected|again/);
});

it("tells an insertion that was rejected and typed over from one that was corrected or rewritten", async () => {
  const names = ["a.txt", "b.txt", "c.txt"];
  const { sandbox, say, call } = await open(Object.fromEntries(names.map((name) => [`project/${name}`, "1\n2\n"])));
  await call(
    ...names.map((name) => edit(name, "1\n", "1\nlog(the, value)\n")),
    edit("c.txt", "log(the, value)", "other"),
  );
  sandbox.write("project/a.txt", "1\nmine\n2\n");
  sandbox.write("project/b.txt", "1\nlog(the, result)\n2\n");
  sandbox.write("project/c.txt", "1\nother words\n2\n");
  expect(marksIn((await say("Next")).updates)).toEqual(["edit a.txt (rejected)"]);
  sandbox.write("project/c.txt", "1\n2\n");
  expect(marksIn((await say("Next")).updates)).toEqual(["edit c.txt (rejected)", "edit c.txt (rejected)"]);
});

it("leaves the buffers of a client that would lose them, and the tools of another extension", async () => {
  const { editor, call, type } = await open({ "project/a.txt": "one\n" }, { clientName: "CodeCompanion.nvim" });
  type("a.txt", "mine\n");
  await call(edit("a.txt", "one", "two"));
  expect(editor.raw).not.toContain('"fs/');

  const sandbox = useSandbox();
  const remote = `export default (pi) => pi.registerTool({ name: "read", label: "", description: "", parameters: { type: "object" },
    execute: async () => ({ content: [{ type: "text", text: "remote" }] }) });`;
  const other = await session({ sandbox, capabilities, extensions: [sandbox.write("remote.mjs", remote)] });
  other.editor.model.script(read("a.txt"));
  await other.say("Go");
  expect(other.editor.model.said("toolResult")).toEqual(["remote"]);
});

it.runIf(IS_LINUX)("holds the editor's files to the sandbox's walls", async () => {
  const config = { enabled: true, filesystem: { denyRead: ["*.key"], denyWrite: ["kept.txt"] } };
  const files = { "agent/sandbox.json": config, "project/a.key": "saved", "project/a.txt": "one\n" };
  const { sandbox, editor, call, type } = await open(files, { extensions: built("sandbox") });
  type("a.key", "unsaved");
  const { results } = await call([read("a.key"), write("kept.txt", "x"), edit("a.txt", "one", "two")]);
  expect(results.map((text) => text.startsWith("[sandbox]"))).toEqual([true, true, false]);
  expect([editor.writes, existsSync(join(sandbox.cwd, "kept.txt"))]).toEqual([[join(sandbox.cwd, "a.txt")], false]);

  // A process inside could swap the file for a link before the editor writes.
  await call(bash("sleep 600 >/dev/null 2>&1 &"), edit("a.txt", "two", "three"));
  expect([editor.writes.length, sandbox.read("project/a.txt")]).toEqual([1, "three\n"]);
});
