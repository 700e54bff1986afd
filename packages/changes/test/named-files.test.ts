import { relative } from "node:path";
import { expect, it } from "vitest";
import { findNamedInArguments, findNamedInScript } from "../src/record/named-files.ts";
import { createProject } from "./helpers.ts";

const inProject = (find) => {
  const { cwd } = createProject("mkdir src app; touch src/a.ts src/b.ts").sandbox;
  return find(cwd).files.map(({ path, isSure }) => relative(cwd, path).replaceAll("\\", "/") + (isSure ? "" : "?"));
};

it.each([
  ["npm install; echo x >> notes.md", ["notes.md"], []],
  ["sed -i s/a/b/ src/*.ts && npm test", ["src/a.ts", "src/b.ts"], []],
  ["for f in a b; do touch $f.txt; done", ["a.txt", "b.txt"], []],
  ["cd app && cat > package.json <<EOF\n{}\nEOF\nnpm install", ["app/package.json"], ["package.json"]],
  ["cp src/a.ts app; git mv x y", ["app/a.ts?", "y?"], ["src/a.ts"]],
  ["npx prettier --write src/a.ts", ["src/a.ts?"], []],
  ["timeout 9 eslint --fix src/a.ts", ["src/a.ts?"], []],
  ["patch -p1 <<EOF\n--- a/src/a.ts\n+++ b/src/a.ts\nEOF\nmake", ["src/a.ts"], []],
  ["gcc main.c -o main", ["main?"], ["main.c?"]],
  ["python gen.py out.csv", ["out.csv?"], ["gen.py?"]],
  ["python - <<'EOF'\nopen('out.csv', 'w').write('x')\nEOF", ["out.csv?"], []],
  ["cat src/a.ts; grep x src/b.ts; make", [], ["src/a.ts?", "src/b.ts?"]],
  ["npx vitest run src/a.ts; pytest src/b.ts", [], ["src/a.ts?", "src/b.ts?"]],
  ["npx eslint src/a.ts; git add src/b.ts", [], ["src/a.ts?", "src/b.ts?"]],
  ["prettier --write src/*.ts", [], ["src/a.ts?"]],
])("%s names %j, and not %j", (script, named, unnamed) => {
  const found = inProject((cwd) => findNamedInScript(script, cwd));
  expect([named.filter((name) => !found.includes(name)), unnamed.filter((name) => found.includes(name))]).toEqual([
    [],
    [],
  ]);
});

it("another tool names its path arguments and the files of a patch, but none in its prose", () => {
  const input = { task: "src/a.ts", files: [{ file_path: "one" }], input: "*** Begin Patch\n*** Update File: two\n" };
  expect(inProject((cwd) => findNamedInArguments(input, cwd))).toEqual(["one?", "two?"]);
});
