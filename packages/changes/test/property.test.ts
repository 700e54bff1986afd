import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { bash, numbered, start, write } from "./helpers.ts";

const name = fc.constantFrom("a", "b", "c", "dir/d");
const line = fc.integer({ min: 1, max: 12 });
const userEdit = fc.record({
  by: fc.constant("user"),
  kind: fc.constantFrom("insert", "insert", "replace", "delete"),
  name,
  line,
});
const agentEdit = fc.record({
  by: fc.constant("agent"),
  kind: fc.constantFrom("insert", "write", "rename", "delete", "chmod"),
  name,
  other: name,
  line,
});
const step = fc.oneof(
  userEdit,
  fc.record({
    by: fc.constant("turn"),
    edits: fc.array(fc.oneof(agentEdit, agentEdit, userEdit), { minLength: 1, maxLength: 3 }),
  }),
  fc.record({ by: fc.constantFrom("/undo", "/undo", "/redo") }),
);

it("undo and redo lose no line that the user wrote, and undo then redo gives the same tree", async () => {
  const t = await start();
  const { cwd } = t.sandbox;
  let [serial, undone] = [0, 0];
  const has = (path) => existsSync(join(cwd, path));
  const userLines = () => Object.values(t.tree()).flatMap((text) => text.match(/user \d+\n/g) ?? []);
  const files = () =>
    Object.entries(t.tree())
      .filter(([, text]) => !text.startsWith("40"))
      .sort();
  const withLine = (path, at, text, removed = 0) =>
    (has(path) ? t.read(path) : "")
      .split(/(?<=\n)/)
      .toSpliced(at, removed, text)
      .join("");
  /** The agent may move the user's lines, and never removes one. So any line that is missing was lost by us. */
  const holdsUserLines = (path) => has(path) && t.read(path).includes("user");

  function editAsUser({ kind, name, line }) {
    if (kind === "delete") rmSync(join(cwd, name), { force: true });
    else t.write(name, withLine(name, line, `user ${++serial}\n`, Number(kind === "replace")));
  }
  function callFor({ kind, name, other, line }) {
    if (kind === "write") return write(name, withLine(name, line, `agent ${++serial}\n`));
    if (kind === "insert") return bash(`sed -i '${line}a agent ${++serial}' ${name}`);
    if (kind === "rename") return bash(`mkdir -p dir; mv -n ${name} ${other}`);
    return bash(kind === "delete" && !holdsUserLines(name) ? `rm ${name}` : `chmod u+x ${name}`);
  }

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      await t.pi.runtime.newSession();
      t.shell("rm -rf ./*");
      for (const path of ["a", "b"]) t.write(path, numbered(12).replaceAll("line", path));
      for (const one of [...steps, { by: "/undo" }]) {
        if (one.by === "user") editAsUser(one);
        else if (one.by === "turn")
          await t.turn(
            ...one.edits.map((edit) => () => (edit.by === "user" ? (editAsUser(edit), bash("true")) : callFor(edit))),
          );
        else {
          const [written, before] = [userLines(), files()];
          const told = await t.command(one.by);
          expect(told).not.toMatch(/failed|stopped/);
          expect(userLines()).toEqual(expect.arrayContaining(written));
          if (!told.startsWith("Undid")) continue;
          const after = files();
          undone += Number(JSON.stringify(after) !== JSON.stringify(before));
          await t.command("/redo");
          expect(files()).toEqual(before);
          await t.command("/undo");
          expect(files()).toEqual(after);
        }
      }
    }),
    { numRuns: 20 },
  );
  // An undo that never did anything would pass too.
  expect(undone).toBeGreaterThan(10);
});
