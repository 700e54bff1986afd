import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runOrThrow, useSandbox } from "../packages/testkit/src/index.ts";

it("git with Windows' settings keeps CRLF out of the scripts, and leaves a fixture's bytes alone", async () => {
  const sandbox = useSandbox();
  const files = { "scripts/test": "a\nb\n", "scripts/setup.sh": "a\r\nb\r\n", "e2e/fixtures/0.1.0/a.json": "a\r\nb\n" };
  sandbox.write("project/.gitattributes", readFileSync(".gitattributes"));
  for (const [path, content] of Object.entries(files)) sandbox.write(join("project", path), content);
  for (const args of [["init"], ["add", "."], ["checkout-index", "--all", `--prefix=${sandbox.root}/clone/`]])
    await runOrThrow("git", ["-c", "core.autocrlf=true", ...args], { cwd: sandbox.cwd, env: sandbox.env });
  expect(Object.keys(files).map((path) => sandbox.read(join("clone", path)))).toEqual(["a\nb\n", "a\nb\n", "a\r\nb\n"]);
});
