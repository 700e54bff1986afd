import { readdirSync } from "node:fs";
import { IS_LINUX } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { findTwins } from "../src/snapshot/name-case.ts";
import { bash, createProject, start } from "./helpers.ts";

it("finds names that differ only in case or normal form, on a disk that ignores those", () => {
  const paths = ["a", "src/b", "A", "Src/b", "é", "e\u0301", "c", "c"];
  expect(findTwins("/mnt/c/app", paths)).toEqual(["a", "A", "src/b", "Src/b", "é", "e\u0301"]);
  expect(findTwins("/home/app", paths)).toHaveLength(IS_LINUX ? 0 : 6);
});

it("takes back a change of a name's case, made in one call or in two", async () => {
  const t = await start(createProject("echo 1 > one; echo 2 > two"));
  const before = t.tree();
  await t.turn(bash("mv one ONE; mv two between"), bash("mv between TWO"));
  await t.command("/undo");
  expect(t.tree()).toEqual(before);
  await t.command("/redo");
  expect(readdirSync(t.sandbox.cwd).sort()).toEqual(["ONE", "TWO"]);
});
