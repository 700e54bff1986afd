import { join } from "node:path";
import { expect, it } from "vitest";
import { REPO_ROOT, run, runOrThrow, useSandbox } from "../packages/testkit/src/index.ts";
import { commitAll } from "../packages/testkit/src/repository.ts";

const SURFACE = "# commands\n/notes\n\n# exports\n. send\n. helper\n\n# entries\n./dist/index.ts\n";
const STEP = "`send` waits for an answer now. To upgrade, call `post`.";
const OLD_LOG = "## 1.0.0\n\n- To upgrade, use `send` or `/notes`.\n";
const without = (line) => ({ "packages/notes/surface.txt": SURFACE.replace(`${line}\n`, "") });
const changeset = (text, name = "notes") => ({ ".changeset/a.md": `---\n"@pi-consort/${name}": minor\n---\n${text}` });
const changelog = (text) => ({ "packages/notes/CHANGELOG.md": `## 2.0.0\n\n- ${text}\n\n${OLD_LOG}` });

it.each([
  ["an export that no page shows is lost", without(". helper"), ""],
  ["a documented export is lost", without(". send"), 'has lost ". send"'],
  ["the docs lose it too", { ...without(". send"), "packages/notes/README.md": "" }, 'has lost ". send"'],
  ["its changeset gives the step", { ...without(". send"), ...changeset(STEP) }, ""],
  ["its changelog gives the step", { ...without(". send"), ...changelog(STEP) }, ""],
  ["the note gives no step", { ...without(". send"), ...changeset("`send` is gone.") }, "has lost"],
  ["the step is another package's", { ...without(". send"), ...changeset(STEP, "other") }, "has lost"],
  ["the step is for another name", { ...without("/notes"), ...changelog(STEP) }, 'has lost "/notes"'],
  ["an entry moves", { ...without("./dist/index.ts"), ...changeset("To upgrade, `./dist/index.ts`.") }, "has lost"],
  [
    "a config key is lost",
    { "packages/notes/schema.json": { properties: {} }, ...changeset("To upgrade, drop `config.size`.") },
    "config.size is gone",
  ],
])("the release check, when %s", async (_case, changes, problem) => {
  const sandbox = useSandbox();
  const { cwd, env } = sandbox;
  const write = (files) =>
    Object.entries(files).forEach(([file, content]) => sandbox.write(`project/${file}`, content));
  write({
    ".changeset/README.md": "",
    "packages/notes/package.json": { name: "@pi-consort/notes", version: "1.0.0" },
    "packages/notes/README.md": "Type `/notes`, or call `send`.",
    "packages/notes/CHANGELOG.md": OLD_LOG,
    "packages/notes/surface.txt": SURFACE,
    "packages/notes/schema.json": { properties: { size: {} } },
  });
  await runOrThrow("git", ["init", "--initial-branch=main"], { cwd, env });
  await commitAll(sandbox, cwd);
  await runOrThrow("git", ["tag", "@pi-consort/notes@1.0.0"], { cwd, env });
  write(changes);
  const { code, stderr } = await run(process.execPath, [join(REPO_ROOT, "scripts/release/check.ts")], { cwd, env });
  expect([code, stderr]).toEqual(problem ? [1, expect.stringContaining(problem)] : [0, ""]);
});
