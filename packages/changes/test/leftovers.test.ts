// What an undo leaves, and what is said of it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { CALL_FILES_ENTRY } from "@pi-consort/session-model/records";
import { Transcript } from "@pi-consort/session-model/transcript";
import { expect, it } from "vitest";
import { bash, setLimits, write } from "./helpers.ts";
import { startWithUser } from "./plan-helpers.ts";

/** The marks of the first call, of the summary and of the turn in the review. */
async function readMarks(t) {
  const transcript = new Transcript();
  transcript.read(t.pi.session.sessionManager.getBranch());
  const [{ isUndone, isPartlyUndone }] = (await t.request({ action: "turns" })).turns;
  return [
    /\((.*undone)\)/.exec(transcript.items.find(({ type }) => type === "call").outcome)?.[1],
    /^(.*ndone):/.exec(transcript.items.find(({ kind }) => kind === "changes").text)?.[1],
    isUndone,
    isPartlyUndone,
  ];
}
const PARTLY = ["turn partly undone", "Turn partly undone", true, true];
const UNDONE = ["undone", "Undone", true, undefined];

async function startFormatted() {
  const t = await startWithUser("echo 0 | tee a b");
  await t.turn(write("a", "1\n"), write("other", "1\n"), t.unnamed("format", "echo 2 | tee a b"));
  return t;
}

it("calls a turn partly undone until the rest is taken back", async () => {
  const t = await startFormatted();
  await t.run("/undo", "Yes");
  await t.pi.resume();
  expect([t.contents(), await readMarks(t)]).toEqual(["a:2 b:2", PARTLY]);
  await t.run("/undo 1", "Restore the 2 files");
  expect([t.contents(), await readMarks(t)]).toEqual(["a:0 b:0", UNDONE]);
  await t.run("/redo", "Yes");
  expect(await readMarks(t)).toEqual(PARTLY);
  await t.run("/redo", "Yes");
  expect(await readMarks(t)).toEqual([undefined, undefined, false, undefined]);
  await t.run("/undo", "Yes, and");
  expect(await readMarks(t)).toEqual(UNDONE);
});

it("counts an unticked file as left, and a group not", async () => {
  const t = await startWithUser();
  await t.turn(write("one", "1\n"), write("two", "1\n"), t.unnamed("make", "echo 1 > made"));
  await t.run("/undo", "Choose the files", "two", "Done", "Yes");
  expect(await readMarks(t)).toEqual(PARTLY);
  await t.run("/undo 1", "Yes");
  expect([t.contents(), await readMarks(t)]).toEqual(["made:1", UNDONE]);
});

it("lists a file once, whether it goes back with its group or not at all", async () => {
  const t = await startFormatted();
  const group = "keep     1 file changed while `sh ../format` ran: b";
  await t.run("/undo", "No");
  expect([t.prompts[0].message, t.prompts[0].preview.text.split("\n")]).toEqual([
    expect.not.stringContaining("can't restore"),
    ["delete   other", "keep     a: it goes back only with what changed while `sh ../format` ran", group],
  ]);
  t.write("a", "mine\n");
  await t.run("/undo", "No");
  expect([t.prompts[0].message, t.prompts[0].preview.text.split("\n")]).toEqual([
    expect.stringContaining("It can't restore 1 file."),
    ["delete   other", group, "leave    a: it was changed since, in a way that conflicts"],
  ]);
});

it("takes back what the redo of a rewind brought back, in its place among the turns", async () => {
  const t = await startWithUser();
  await t.say("one", write("a", "1\n"));
  await t.say("two", write("a", "2\n"), write("b", "2\n"));
  await t.run("/rewind", "two", "The files and the conversation", "Yes");
  await t.run("/redo", "Yes");
  await t.say("three", write("b", "3\n"));
  const seen = [];
  for (const command of ["/undo", "/undo", "/redo", "/undo", "/undo"]) {
    await t.run(command, "Yes");
    seen.push(t.contents());
  }
  expect(seen).toEqual(["a:2 b:2", "a:1", "a:2 b:2", "a:1", ""]);
});

it.each([
  ["is empty", () => ""],
  ["is cut off", (whole) => whole.subarray(0, -6)],
  ["has other content", () => deflateSync("blob 4\0bad\n")],
])("names content whose object %s before the user agrees, and promises no second try", async (_damage, damage) => {
  const t = await startWithUser("echo old > a");
  await t.turn(write("a", "1\n"), write("b", "1\n"));
  const blob = t.shell("echo old | git hash-object --stdin").trim();
  const path = join(t.store(), "objects", blob.slice(0, 2), blob.slice(2));
  writeFileSync(path, damage(readFileSync(path)));
  expect(await t.run("/undo", "Yes")).toMatch(/1 file left untouched\.\n/);
  expect([t.prompts[0].preview.text, t.prompts[0].alternatives]).toEqual([
    "delete   b\nleave    a: it is no longer in the store",
    [],
  ]);
});

it("promises to come back only to what can come back", async () => {
  setLimits({ fileBytes: 100 });
  const t = await startWithUser("seq 100 > large");
  await t.turn(write("a", "1\n"), write("b", "1\n"), bash("rm large"));
  t.write("b", "mine\n");
  expect(await t.run("/undo", "Yes")).toContain("2 files left untouched. /undo 1 comes back to 1 of those.");
  const { root } = t.pi.entries.findLast(([type]) => type === CALL_FILES_ENTRY)[1];
  t.api.appendEntry(CALL_FILES_ENTRY, { root, turn: "a gap", gap: { label: "make", reason: "it was skipped" } });
  expect(await t.run("/undo", "Yes")).toContain("The next /undo goes past this step.\n");
});

it("passes over a turn in which only ignored files changed while a command ran", async () => {
  const t = await startWithUser("git init -q; echo '*.log' > .gitignore");
  await t.turn(write("a", "1\n"));
  await t.turn(t.unnamed("test", "echo 1 > t.log"));
  expect(await t.run("/undo", "Yes")).toContain("Undid turn 1");
  expect(t.prompts[0].message).toContain("passes over turn 2");
  expect(await t.run("/undo")).toMatch(/^There is nothing to undo\.\n.*\/undo 2/);
  await t.run("/undo 2", "Restore the 1 file");
  expect(Object.keys(t.tree())).toEqual([".gitignore"]);
});
