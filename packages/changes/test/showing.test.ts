// What the summary, the entries and the review say of a turn.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Transcript } from "@pi-consort/session-model/transcript";
import { expect, it } from "vitest";
import { bash, createProject, edit, numbered, setLimits, start, write } from "./helpers.ts";

/** A project in which `../tool` runs a script. It names no file, and no call is brief, so nothing is evidence. */
async function startWithTool(script, setup = "") {
  const project = createProject(setup);
  project.sandbox.write("tool", `#!/bin/sh\n${script}\n`);
  project.shell("chmod +x ../tool");
  setLimits({ briefMs: -60_000 });
  return start(project);
}

const changedLines = ({ patch }) => patch.split("\n").filter((line) => /^[+-]/.test(line));
const listFiles = async (t, turn) => (await t.files(turn)).map((file) => [file.during, ...changedLines(file)]);
const lastTurn = async (t) => (await t.request({ action: "turns" })).turns.at(-1);

async function startWithBothKinds() {
  const t = await startWithTool("sed -i 's/^line 20$/theirs/; s/^line 30$/also theirs/' a");
  t.write("a", numbered(40));
  await t.turn(edit("a", "line 1\n", "ours\n"), bash("../tool"), edit("a", "line 10\n", "also ours\n"));
  return { t, turn: (await lastTurn(t)).id };
}

const OURS = [undefined, "-line 1", "+ours", "-line 10", "+also ours"];
const THEIRS = ["../tool", "-line 20", "+theirs", "-line 30", "+also theirs"];

it("lists a file once for Pi's changes, and once for what changed while a command ran", async () => {
  const { t, turn } = await startWithBothKinds();
  expect(t.pi.notices).toEqual(["Changed 1 file (+2 −2): a\n1 file changed while `../tool` ran: a"]);
  expect(await listFiles(t, turn)).toEqual([OURS, THEIRS]);
  await t.command("/undo");
  expect([await listFiles(t, turn), await listFiles(t)]).toEqual([[OURS, THEIRS], [THEIRS]]);
});

it.each([
  ["Pi's part of a file", {}, [THEIRS], ["theirs", "also theirs"]],
  ["a hunk of Pi's", { hunk: 1 }, [OURS.slice(0, 3), THEIRS], ["ours", "theirs", "also theirs"]],
  ["the group's part of a file", { during: "../tool" }, [OURS], ["ours", "also ours"]],
  [
    "a hunk of the group's",
    { during: "../tool", hunk: 1 },
    [OURS, THEIRS.slice(0, 3)],
    ["ours", "also ours", "theirs"],
  ],
])("reverts only %s", async (_name, part, listed, left) => {
  const { t, turn } = await startWithBothKinds();
  const readChanged = () => t.read("a").match(/^(also )?(ours|theirs)$/gm);
  expect(await t.request({ action: "revert", turn, path: "a", ...part })).toMatchObject({ ok: true });
  expect([readChanged(), await listFiles(t, turn), await listFiles(t)]).toEqual([left, listed, listed]);
  await t.command("/redo");
  expect([await listFiles(t, turn), await listFiles(t)]).toEqual(Array(2).fill([OURS, THEIRS]));
});

it("does not bring back a group's reverted change when the turn is undone", async () => {
  const { t, turn } = await startWithBothKinds();
  await t.request({ action: "revert", turn, path: "a", during: "../tool" });
  await t.command("/undo");
  expect(t.read("a")).toBe(numbered(40));
});

it("sums up a turn that has only a group", async () => {
  const t = await startWithTool("touch a b c d");
  await t.turn(bash("../tool"));
  expect(t.pi.notices).toEqual(["4 files changed while `../tool` ran: a, b, c and 1 more"]);
});

it("names a call that was not recorded, in the summary and with the turn", async () => {
  const t = await start();
  setLimits({ freeBytes: Infinity });
  await t.turn(write("a", "1\n"));
  const { gaps } = await lastTurn(t);
  expect(gaps).toEqual([{ label: expect.stringContaining("write"), reason: "the disk is nearly full" }]);
  expect(t.pi.notices.at(-1)).toBe(
    `Not recorded, so /undo won't cover it: \`${gaps[0].label}\` (the disk is nearly full)`,
  );
});

it("gives no figure for lines that it did not count", async () => {
  const t = await start();
  t.write("large", numbered(300_000));
  await t.turn(bash("sed -i 1,500d large"), write("small", "1\n"));
  await t.turn(bash("printf '\\0' > binary"));
  expect(t.pi.notices).toEqual(["Changed 2 files: large, small", "Changed 1 file: binary"]);
  expect((await t.files())[1]).toMatchObject({ path: "large", uncounted: true, note: "too large to compare" });
});

it("names what vanished unrecorded, and does not count it", async () => {
  const t = await start(createProject("git init -q lib; echo 1 > lib/a"));
  setLimits({ fileBytes: 1000 });
  writeFileSync(join(t.sandbox.cwd, "large"), numbered(1000));
  await t.turn(bash("rm -rf large lib"));
  expect(t.pi.notices.at(-1)).toBe(
    "Changed 1 file (+0 −1): lib/a\nGone, and /undo can't bring it back: large, lib/.git",
  );
  expect((await t.files()).map(({ note }) => note)).toEqual([
    "too large to record",
    "a folder that is not recorded",
    undefined,
  ]);
});

it.each([
  ["an overwrite", [bash("echo KEY=new > .env")]],
  ["a removal", [bash("rm .env")]],
  ["a rename", [bash("mv .env settings")]],
  ["a rename and a change", [bash("mv .env settings; echo more >> settings")]],
  ["a rename, and then a change", [bash("mv .env settings"), bash("echo more >> settings")]],
  ["a copy", [bash("cp .env settings")]],
  ["a copy over another file", [bash("cp .env plain")]],
  ["a concatenation", [bash("cat .env plain > settings")]],
  ["a concatenation onto another file", [bash("cat .env >> plain")]],
  ["a change and a copy", [bash("echo more >> .env; cp .env settings")]],
  ["a copy of a copy", [bash("cp .env one"), bash("cp one two")]],
  ["a copy and an overwrite", [bash("cp .env settings; echo KEY=new > .env")]],
  ["a command and then an edit", [bash("sed -i 1d .env"), edit(".env", "line 20\n", "edited\n")]],
])("only names an ignored file after %s", async (_name, calls) => {
  const t = await start(createProject("git init -q; echo .env > .gitignore; echo 1 > plain"));
  t.write(".env", `KEY=hunter2\n${numbered(20)}`);
  await t.turn(...calls);
  const { id } = await lastTurn(t);
  const files = [...(await t.files(id)), ...(await t.files())];
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) expect(file).toMatchObject({ patch: "", added: 0, removed: 0 });
  expect(t.pi.notices.at(-1)).toMatch(/^Changed \d files?: /);
  const shown = [await t.command("/undo"), t.questions, await t.files(), await t.command("/redo"), await t.files()];
  expect(JSON.stringify([shown, t.pi.session.sessionManager.getEntries()])).not.toContain("hunter2");
});

it("shows a template that is copied to an ignored file", async () => {
  const t = await start(createProject("echo .env > .gitignore"));
  await t.turn(write("template", "KEY=\n"), bash("cp template .env"));
  expect((await t.files()).map((file) => [file.path, ...changedLines(file)])).toEqual([
    [".env"],
    ["template", "+KEY="],
  ]);
});

const BRANCHES = `git init -qb main; seq 20 > a; git add .; git commit -qm one
git switch -qc other; sed -i 1d a; echo 1 > b; git add .; git commit -qm two; git switch -q main`;

it("says what git did in place of its files, also in the whole session after an undo", async () => {
  const t = await start(createProject(BRANCHES));
  await t.turn(bash("git switch other"));
  const turn = await lastTurn(t);
  expect([t.pi.notices, turn.git, await t.files(turn.id)]).toEqual([["Switched to other"], ["switched to other"], []]);
  await t.command("/undo");
  expect([await lastTurn(t), await t.files()]).toEqual([{ ...turn, isUndone: true }, []]);
  await t.command("/redo");
  expect([await lastTurn(t), await t.files()]).toEqual([turn, []]);
});

it("shows and reverts only Pi's part of a file that git changed too", async () => {
  const t = await start(createProject(BRANCHES));
  await t.turn(bash("git switch other"), edit("a", "20\n", "ours\n"));
  const { id: turn } = await lastTurn(t);
  expect(t.pi.notices).toEqual(["Switched to other; changed 1 file (+1 −1): a"]);
  expect(await listFiles(t, turn)).toEqual([[undefined, "-20", "+ours"]]);
  await t.command("/undo");
  expect(await t.files()).toEqual([]);
  await t.command("/redo");
  await t.request({ action: "revert", turn, path: "a" });
  expect([t.shell("git status -sb"), await t.files(turn), await t.files()]).toEqual(["## other\n", [], []]);
});

it("marks a call that only committed as undone", async () => {
  const t = await start(createProject(`${BRANCHES}; echo mine >> a`));
  await t.turn(bash("git commit -qam three"));
  await t.command("/undo");
  const transcript = new Transcript();
  transcript.read(t.pi.session.sessionManager.getBranch());
  expect(transcript.items.filter(({ isUndone }) => isUndone)).toMatchObject([
    { type: "call", changedFiles: { total: 0, git: [expect.stringContaining("committed")] } },
    { type: "notice", text: expect.stringMatching(/^Undone: Committed/) },
  ]);
});
