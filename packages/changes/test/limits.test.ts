import { existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, createProject, setLimits, start, write } from "./helpers.ts";

const warnings = (t) => t.pi.notices.filter((notice) => !notice.startsWith("Changed"));

it("leaves out a large file and a crowded folder, says so once, and covers the rest", async () => {
  setLimits({ fileBytes: 100, project: { files: 20, bytes: 10_000 }, snapshot: { files: 20, bytes: 10_000 } });
  const t = await start(
    createProject("mkdir -p src/data; touch src/a src/data/{1..30}; seq 100 > large; echo 1 > grows"),
  );
  await t.turn(
    bash("echo 1 | tee -a src/a src/data/1 large; mkdir out; touch out/{1..30}"),
    bash("touch b out/b; seq 100 >> grows"),
  );
  await t.turn(bash("touch c; echo 1 > large"));
  expect(
    warnings(t)
      .join("\n")
      .match(/cover .*/g),
  ).toEqual(["cover src/data/.", "cover large.", "cover out/.", "cover grows."]);
  await t.command("/undo");
  await t.command("/undo");
  expect([t.read("src/a"), t.read("large"), t.read("grows"), "b" in t.tree()]).toEqual(["", "1\n", "1\n", false]);
});

it.each([
  [{ storeBytes: 1000 }, "size limit"],
  [{ freeBytes: Infinity }, "nearly full"],
])("with %j, records nothing more and lets the call run", async (limits, reason) => {
  setLimits(limits);
  const t = await start();
  await t.turn(bash("seq 1000 > a"), write("b", "x".repeat(2000)), write("c", "x".repeat(2000)));
  expect([t.read("c").length, t.pi.notices]).toEqual([2000, [expect.stringContaining(reason)]]);
});

it("prunes old records and unused stores, and keeps the rest", async () => {
  const t = await start(createProject("echo 1 > kept"));
  await t.turn(bash("echo old > a; cp a b; echo older > a"));
  await t.turn(bash("rm a"));
  await t.pi.resume();
  const [store, long] = [t.store(), new Date(Date.now() - 40 * 86_400_000)];
  const [oldest] = readdirSync(join(store, "refs")).sort();
  renameSync(join(store, "refs", oldest), join(store, "refs", oldest.replace(/^\d+/, long.getTime())));
  const unused = t.sandbox.write("agent/changes/unused/size", "1");
  for (const name of readdirSync(store, { recursive: true }))
    utimesSync(join(store, name), long, name === "index" ? new Date() : long);
  utimesSync(unused, long, long);
  await t.turn();
  await expect.poll(() => statSync(join(store, "pruned")).mtimeMs).toBeGreaterThan(long.getTime() + 1000);
  expect(existsSync(unused)).toBe(false);
  await t.turn(bash("rm kept"));
  for (const expected of ["Undid turn 3", "Undid turn 2", "is gone"])
    expect(await t.command("/undo")).toContain(expected);
  expect([t.read("kept"), t.read("a")]).toEqual(["1\n", "older\n"]);
});

it("starts anew if the user deletes the store", async () => {
  const t = await start();
  await t.turn(bash("touch a"));
  await expect
    .poll(() => rmSync(join(t.sandbox.agentDir, "changes"), { recursive: true, force: true }))
    .toBeUndefined();
  await t.turn(bash("touch b"));
  expect([await t.command("/undo"), await t.command("/undo")]).toEqual([
    expect.stringContaining("Undid"),
    expect.stringContaining("is gone"),
  ]);
});
