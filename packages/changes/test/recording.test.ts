import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createCodemodeExtension } from "@earendil-works/pi-coding-agent";
import { askUser } from "@pi-consort/contracts/prompt";
import { IS_WINDOWS, stubHome } from "@pi-consort/testkit";
import { expect, it, vi } from "vitest";
import { bash, createProject, edit, numbered, readTree, start, write } from "./helpers.ts";

const onCalls = (t) =>
  t.pi.entries.flatMap(([type, { files }]) => (type.endsWith("-call") ? [files?.map(({ path }) => path)] : []));

it("records all that a command does, byte for byte, and leaves the user's repository alone", async ({ skip }) => {
  skip(IS_WINDOWS, "Windows has no file modes, and no * or line break in a name.");
  const project = createProject(String.raw`
    git init -q; git config core.autocrlf true; git config filter.up.clean 'tr a-z A-Z'; git config core.safecrlf false
    printf '* text=auto ident\n*.up filter=up\n' > .gitattributes
    printf 'a\r\nb\n$Id: x $\n' > crlf; echo low > a.up; printf '\0\377' > binary; printf 'caf\351\n' > latin; seq 9 > old
    echo key > private; chmod 600 private; echo ls > script; ln -s old link; mkdir -p dir/deep empty; echo 1 > dir/deep/a; echo 2 > file
    echo 3 > $'odd *\nname'; git add -A; git commit -qm one; printf '#!/bin/sh\ntouch hooked' > .git/hooks/post-index-change; chmod +x .git/hooks/post*`);
  const t = await start(project);
  const [before, repository] = [t.tree(), readTree(join(project.sandbox.cwd, ".git"), { withGit: true })];
  await t.turn(
    bash(String.raw`echo c >> crlf; echo more >> a.up; printf '\1' >> binary; echo x >> latin; mv old new; echo 10 >> new; rm private
      chmod 750 script; ln -sfn crlf link; rm -r dir; echo now > dir; rm file odd*; mkdir file; echo 4 > file/a; echo 5 > empty/a; exit 1`),
  );
  const after = t.tree();
  const files = Object.fromEntries(
    (await t.files()).map(({ path, status, from, added, note }) => [
      path,
      [status, from, added, note].filter(Boolean).join(" "),
    ]),
  );
  expect(files).toMatchObject({
    new: "renamed old 1",
    script: "modified mode 644 → 750",
    binary: "modified binary",
    link: "modified 1 link",
    private: "deleted",
  });
  expect(t.pi.notices).toEqual([
    expect.stringMatching(/^Changed 14 files \(\+\d+ −\d+\): a.up, binary, crlf and 11 more$/),
  ]);
  await t.command("/undo");
  expect(t.tree()).toEqual(before);
  await t.command("/redo");
  expect(t.tree()).toEqual(after);
  expect(readTree(join(project.sandbox.cwd, ".git"), { withGit: true })).toEqual(repository);
  expect([
    statSync(join(t.store(), "..")).mode & 0o77,
    project.shell(`git --git-dir=${t.store()} fsck --no-dangling 2>&1 | grep -v notice || true`),
  ]).toEqual([0, ""]);
});

it("does not take for the agent's what the user changes while the model thinks", async () => {
  const t = await start();
  t.write("a", numbered(20));
  const think = () => (
    t.write("a", t.read("a").replace("line 10", "mine")),
    t.write("notes", "mine"),
    bash("sed -i 's/line 20/last/' a")
  );
  await t.turn(edit("a", "line 1\n", "first\n"), think);
  expect(await t.files()).toEqual([
    expect.objectContaining({ path: "a", added: 2, patch: expect.not.stringContaining("mine") }),
  ]);
  await t.command("/undo");
  expect([t.read("a"), t.read("notes")]).toEqual([numbered(20).replace("line 10", "mine"), "mine"]);
});

const OPTIONS = [{ value: "yes", label: "Yes", effect: "allow" }];
it.each([
  [
    "an approval",
    (pi, ctx, toolCallId) => askUser(pi, ctx, { kind: "approval", title: "Run?", toolCallId, options: OPTIONS }),
  ],
  ["a dialog", (_pi, ctx) => ctx.ui.select("Run?", ["Yes"])],
])("nor what the user changes while a later gate shows %s", async (_name, ask) => {
  const gate = (pi) => pi.on("tool_call", async ({ toolCallId }, ctx) => void (await ask(pi, ctx, toolCallId)));
  let asked = 0;
  async function select() {
    await new Promise(setImmediate);
    t.write(`mine${++asked}`, "");
    t.write("b", `mine ${asked}\n`);
    return "Yes";
  }
  const t = await start(undefined, { after: [gate], ui: { select } });
  await t.turn([bash("touch a"), write("b", "agent\n")]);
  expect((await t.files()).map(({ path, patch }) => [path, patch])).toEqual([
    ["a", ""],
    ["b", expect.stringContaining("-mine 2\n+agent")],
  ]);
});

it.each([
  ["write", write("b", "agent\n")],
  ["edit", edit("b", "old", "agent")],
  ["bash", bash("echo agent > b")],
])("nor while a later gate holds %s without a word, and then answers with a result", async (_name, call) => {
  const slowListener = (pi) => pi.on("tool_result", ({ input }) => sleep(150).then(() => void JSON.stringify(input)));
  const gate = (pi) =>
    pi.on("tool_call", async ({ input }) => {
      await sleep(1100);
      JSON.stringify(input);
      t.write("b", "old, and mine\n");
      t.write("mine", "");
      return {};
    });
  const t = await start(createProject("echo old > b"), { before: [slowListener], after: [gate] });
  await t.turn(call);
  await t.command("/undo");
  expect([t.read("b"), t.read("mine")]).toEqual(["old, and mine\n", ""]);
});

it("nor while a gate asks about a later call of the batch, and then blocks it", async () => {
  const gate = (pi) =>
    pi.on("tool_call", async ({ toolName }, ctx) =>
      toolName === "read" ? { block: !(await ctx.ui.select("Read?", [])) } : undefined,
    );
  const select = () => new Promise(setImmediate).then(() => void t.write("b", "mine\n"));
  const t = await start(createProject("echo old > b"), { after: [gate], ui: { select } });
  await t.turn([write("b", "agent\n"), { tool: "read", args: { path: "b" } }]);
  expect(await t.files()).toMatchObject([{ patch: expect.stringContaining("-mine\n+agent") }]);
});

it("gives each call of a batch its own files, and a codemode script those of its calls", async () => {
  const project = createProject();
  project.sandbox.write("agent/settings.json", { defaultTools: ["+codemode"] });
  const t = await start(project, { after: [createCodemodeExtension()] });
  const code = 'await tools.write({ path: "c", content: "c" }); await tools.bash({ command: "touch d" });';
  await t.turn([bash("until [ -e b ]; do sleep 0.01; done; touch a"), write("b", "1"), write("b", "2")], {
    tool: "codemode",
    args: { code },
  });
  expect(onCalls(t).filter(Boolean)).toEqual([["a"], ["c"], ["d"]]);
  await t.command("/undo");
  expect(t.tree()).toEqual({});
});

it("sees a change that keeps a file's size, made within the same second", async () => {
  const t = await start();
  await t.turn(
    bash("echo 1 > a"),
    bash("echo 2 > a"),
    bash(IS_WINDOWS ? "echo 4 > a" : "chmod 600 a"),
    bash("echo 3 > b; touch -r a b; cp -p b a; rm b"),
  );
  expect(onCalls(t)).toEqual([["a"], ["a"], ["a"], ["a"]]);
});

it("leaves out ignored folders, but not a file that a write names, one that git tracks, or one in a nested repository", async () => {
  const t = await start(
    createProject(`git init -q; echo out > .gitignore; echo local >> .git/info/exclude; mkdir out; echo 1 > out/kept; git add -f out/kept
      git config --global core.excludesFile '~/ignore'; echo global > ~/ignore; git init -q nested; echo 1 > nested/a`),
  );
  await t.turn(
    bash("mkdir node_modules local global; touch {out,local,global,node_modules}/a; echo 2 | tee -a out/kept nested/a"),
    write("out/b", "b"),
    write("../outside", "c"),
  );
  expect(await t.paths()).toEqual([join(t.sandbox.root, "outside"), "nested/a", "out/b", "out/kept"]);
});

it("never deletes a file that only came into view", async () => {
  const t = await start(
    createProject("echo out > .gitignore; mkdir out; echo secret > out/key; echo only > out/hidden; sleep 0.05"),
  );
  await t.turn(bash("rm .gitignore; mv out/hidden shown"));
  expect(await t.command("/undo")).toContain("leave    shown: it was moved here");
  expect([t.read("out/key"), t.read("shown"), t.read(".gitignore")]).toEqual(["secret\n", "only\n", "out\n"]);
});

it("keeps two sessions in one folder apart, even while one's command runs", async () => {
  const project = createProject();
  const [one, two] = [await start(project), await start(project)];
  const long = one.turn(bash("touch ../started; until [ -e ../go ]; do sleep 0.01; done; touch one"));
  await expect.poll(() => existsSync(join(project.sandbox.root, "started"))).toBe(true);
  expect(await one.request({ action: "undo" })).toEqual({ ok: false, text: expect.stringContaining("still working") });
  await two.turn(write("two", "2"), bash("touch three"));
  project.sandbox.write("go", "");
  await long;
  expect([await one.paths(), await two.paths()]).toEqual([["one"], ["three", "two"]]);
});

it("keeps its records through a restart, and whatever the user does to their repository", async () => {
  const t = await start(createProject("git init -q; echo 1 > a; git add a; git commit -qm one"));
  await t.turn(bash("echo 2 >> a"));
  t.shell("git commit -qa --amend -m two; git reflog expire --expire=now --all; git gc -q --prune=now; rm -rf .git");
  await t.pi.resume();
  t.write("b", "mine");
  await t.turn(bash("touch c"));
  await t.command("/undo");
  await t.command("/undo");
  expect([Object.keys(t.tree()), t.read("a")]).toEqual([["a", "b"], "1\n"]);
});

it("runs no git for a call that only reads, or for an edit", async ({ skip }) => {
  skip(IS_WINDOWS, "The git that counts the calls is a shell script.");
  const project = createProject("echo 1 > a");
  const real = project.shell("command -v git").trim();
  project.shell(
    `mkdir ../bin; printf '#!/bin/sh\\necho "$*" >> %s/calls\\nexec %s "$@"' '${project.sandbox.root}' '${real}' > ../bin/git; chmod +x ../bin/git`,
  );
  vi.stubEnv("PATH", `${project.sandbox.root}/bin:${process.env.PATH}`);
  const t = await start(project);
  expect(existsSync(join(t.sandbox.root, "calls"))).toBe(false);
  const snapshots = () => t.sandbox.read("calls").match(/check-ignore/g).length;
  await t.turn(bash("touch b"));
  const earlier = snapshots();
  // A snapshot would ask git about this file.
  t.write("mine", "");
  await t.turn(bash("cat a | wc -l"), { tool: "read", args: { path: "a" } }, edit("a", "1", "2"));
  expect(snapshots()).toBe(earlier);
});

it("without git, says once what to install, and the calls still run", async () => {
  const project = createProject();
  vi.stubEnv("PATH", project.sandbox.root);
  const t = await start(project);
  await t.turn(bash("echo 1 > a"), bash("echo 2 > b"));
  expect([t.read("b"), t.pi.notices.filter((text) => text.includes("Install it")).length]).toEqual(["2\n", 1]);
  // What Pi's own tools write can come back without it.
  await t.turn(write("b", "3"));
  await t.command("/undo");
  expect(t.read("b")).toBe("2\n");
});

it("in the home folder, says once that it records only edits", async () => {
  const project = createProject();
  stubHome(project.sandbox.cwd);
  const t = await start(project);
  await t.turn(bash("touch a"), bash("touch b"), write("c", ""));
  expect([t.pi.notices, await t.paths()]).toEqual([[expect.stringMatching(/^Changed 1 file.*\n.*home folder/)], ["c"]]);
});

it("records what a command did before the user stopped it", async () => {
  const t = await start();
  const turn = t.turn(bash("touch a; sleep 60"));
  await expect.poll(() => "a" in t.tree()).toBe(true);
  await t.pi.session.abort();
  await turn;
  expect([await t.paths(), t.pi.notices]).toEqual([["a"], [expect.stringContaining("Changed 1 file")]]);
});

it("covers a repository that a command makes, an ignored file once a write has named it, and a private folder", async () => {
  const t = await start(createProject("echo .env > .gitignore; mkdir -m 700 secret; echo key > secret/key"));
  await t.turn(write(".env", "1"), bash("echo 2 >> .env; rm -r secret; git init -q app; echo x > app/main.c"));
  expect(await t.paths()).toEqual([".env", "app/main.c", "secret/key"]);
  await t.command("/undo");
  expect([Object.keys(t.tree()).sort(), t.tree().secret]).toEqual([
    [".gitignore", "app", "secret", "secret/key"],
    "40700 ",
  ]);
});

it("never deletes a file that is rewritten as it comes into view", async () => {
  const t = await start(createProject("echo out > .gitignore; mkdir out; echo 1 > out/a; seq 2000000 > large"));
  await t.turn(
    bash("sed -i 3q large"),
    bash("sed -i /out/d .gitignore; sed -i s/1/2/ out/a"),
    bash("echo a >> .gitignore; touch new"),
  );
  await t.command("/undo");
  expect(Object.keys(t.tree()).sort()).toEqual([".gitignore", "large", "out", "out/a"]);
});
