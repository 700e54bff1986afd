import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it, vi } from "vitest";
import { proposalOf, verdictOf } from "./policy.ts";

function project() {
  const sandbox = useSandbox();
  const { root, cwd } = sandbox;
  vi.stubEnv("HOME", join(root, "home"));
  for (const file of [".env", ".env.example", "src/a.ts", "secrets/key", "app/.env", "it’s.txt"])
    sandbox.write(`project/${file}`, "x");
  for (const file of ["home/.ssh/id", "outside/notes", "outside/.env"]) sandbox.write(file, "x");
  symlinkSync(".env", join(cwd, "alias"));
  symlinkSync("secrets", join(cwd, "vault"));
  symlinkSync("../outside", join(cwd, "out"));
  symlinkSync("../outside/new", join(cwd, "dangling"));
  const expectAll = (config, verdict, calls) =>
    expect(calls.filter((call) => verdictOf(cwd, config, call) !== verdict)).toEqual([]);
  return { sandbox, root, cwd, expectAll };
}

const read = (path) => ["read", { path }];
const write = (path) => ["write", { path, content: "" }];
const SECRETS = { deny: ["Read(.env)", "Read(/secrets/**)", "Read(~/.ssh)", "Read(it’s.txt)"] };

it("a denied file stays unread under each of its names", () => {
  const { cwd, expectAll } = project();
  const names = [
    ".env",
    "@.env",
    "./src/../.env",
    "app/.env",
    "alias",
    "vault/key",
    "~/.ssh/id",
    "../outside/.env",
    "it's.txt",
  ];
  expectAll(SECRETS, "deny", [
    ...[...names, join(cwd, ".env"), pathToFileURL(join(cwd, ".env")).href].map(read),
    ["grep", { pattern: "x", path: "secrets" }],
    ["ls", { path: "vault" }],
    ["mcp__fs__read_files", { paths: ["src/a.ts", ".env"] }],
    ["run_in_background", { command: "cat .env" }],
  ]);
  expectAll(SECRETS, "allow", [
    read(".env.example"),
    read("src/a.ts"),
    read("src/secrets/a"),
    ["grep", { pattern: "x" }],
    write(".env"),
  ]);
});

it.each([
  ["*.pem", ["a.pem", "b/.c.pem", "d.pem/e"], ["a.pem.txt"]],
  ["./a", ["a", "a/b"], ["b/a"]],
  ["a/", ["a/b", "c/a/b"], ["ab"]],
  ["a/*.ts", ["a/b.ts"], ["a/c/b.ts", "c/a/b.ts"]],
  ["**/a/**", ["a/b", "c/a/b/d"], ["b"]],
  ["/a/**/*.{js,ts}", ["a/b.ts", "a/c/b.js"], ["a/b.md"]],
  ["/*/(b)/c", ["a/(b)/c"], ["a/b/c"]],
  ["/a/\\[id\\]/**", ["a/[id]/b"], ["a/i/b"]],
  ["/*", ["a", "a/b"], [".", "../a"]],
  ["../outside/*", ["out/notes"], ["notes"]],
  ["project", ["a/project"], ["a", "../outside/notes"]],
  ["alias", ["alias"], ["src/a.ts"]],
  ["/alias", ["alias", ".env"], []],
])("the pattern %j matches %j, and not %j", (pattern, matching, others) => {
  const { expectAll } = project();
  expectAll({ deny: [`Read(${pattern})`] }, "deny", matching.map(read));
  expectAll({ deny: [`Read(${pattern})`] }, "allow", others.map(read));
});

it("the shell's ordinary readers leave a denied file unread", () => {
  const { expectAll } = project();
  expectAll(SECRETS, "deny", [
    ...[
      "cat .env",
      "head -n 3 alias",
      "cat .en*",
      "cat < .env",
      "echo $(<.env)",
      "sed -n 1p .env",
      "awk -F= '{print $2}' .env",
    ],
    ...[
      "grep -e x .env",
      "grep -f .env src/a.ts",
      "jq . .env",
      "source .env",
      "base64 ~/.ssh/id",
      "cp .env copy",
      "dd if=.env",
    ],
    ...["cd secrets && cat key", "ls; cd secrets; cat key", "cat out/../project/secrets/key", "sudo sh -c 'tail .env'"],
    ...[
      "git show HEAD:.env",
      "git -C secrets diff key",
      "grep -rn x",
      "grep -R x out",
      "rg x",
      "rg --hidden x app",
      "diff -r app src",
    ],
  ]);
  expectAll(SECRETS, "allow", [
    ...[
      "echo .env",
      "ls -la .env",
      "grep .env src/a.ts",
      "grep -rn -A 3 x src",
      "rg x app",
      "rg --files",
      "cat *.ts",
      "cp .env.example .env",
    ],
    ...[
      "grep -r --include='*.ts' x .",
      "grep -r --exclude=.env x app",
      "rg x -g '!secrets' -g '!*.txt'",
      "git log -- .env",
      "wc -l $x",
    ],
  ]);
  expectAll(SECRETS, "ask", [
    'cat "$file"',
    "ls | xargs cat",
    "find . -exec cat {} +",
    'cd "$x" && cat key',
    "cat .{e,f}nv",
  ]);
});

it("a search that heeds .gitignore may pass a denied file which git ignores", () => {
  const { sandbox, cwd, expectAll } = project();
  sandbox.write("project/.gitignore", "secrets\n");
  execFileSync("git", ["init", "-q"], { cwd });
  expectAll({ deny: ["Read(/secrets/**)"] }, "allow", ["rg x", "git grep x"]);
  expectAll({ deny: ["Read(/secrets/**)"] }, "deny", ["rg -u x", "rg --no-ignore x", "grep -r x ."]);
});

it.each(["Edit(/src/**)", "Write(/src/**)"])("%s covers whatever writes there", (rule) => {
  const { expectAll } = project();
  expectAll({ deny: [rule] }, "deny", [
    ...[
      write("src/b"),
      ["edit", { filePath: "src/a.ts" }],
      ["apply_patch", { path: "src/a.ts" }],
      "echo > src/b",
      "cd src && ls >> b",
    ],
    ...["sed -i s/a/b/ src/a.ts", "rm src/*", "cp a src/b", "mv src/a.ts b", "ls | tee src/b"],
  ]);
  expectAll({ deny: [rule] }, "allow", [read("src/a.ts"), "cp src/a.ts b", "sed s/a/b/ src/a.ts > b"]);
});

it("accept-edits runs edits in the project, but not those to git, to Pi, or through a link that leads out", () => {
  const { sandbox, root, cwd, expectAll } = project();
  symlinkSync(".git/hooks", join(cwd, "hooks"));
  symlinkSync(sandbox.write("project/dotfiles/rules.json", "{}"), join(sandbox.agentDir, "approvals.json"));
  const config = { mode: "accept-edits" };
  expectAll(config, "allow", [
    write("src/new/b.ts"),
    write(".github/a"),
    write(".gitignore"),
    "echo a > b",
    "cd src && ls > b",
  ]);
  expectAll(config, "ask", [
    ...[".git/config", "app/.git/config", ".pi/approvals.json", "hooks/pre-commit", "dotfiles/rules.json"].map(write),
    ...["out/notes", "dangling", "../a", "~/a", join(root, "agent/settings.json")].map(write),
    ...["echo > out/a", "cd .. && echo > a", "ls; cd src; echo > a", 'echo > "$x"', "touch a"],
  ]);
  expect(verdictOf(root, config, write("agent/settings.json"))).toBe("ask");
});

it("an allow rule goes by where the file really is", () => {
  const { root, expectAll } = project();
  expectAll({ mode: "ask", allow: ["Edit(/**)", "Edit(/out/**)", "Edit(notes)"] }, "ask", [
    write("out/notes"),
    write("dangling"),
  ]);
  expectAll({ mode: "ask", allow: [`Edit(/${root}/outside/**)`] }, "allow", [write("out/notes"), "ls > ../outside/a"]);
});

it("proposes a file's folder, but never the project, the home folder or what is protected", () => {
  const { root, cwd } = project();
  const proposals = ["src/[id]/a.ts", "README.md", "~/.ssh/config", "~/a", ".git/config"].map((path) =>
    proposalOf(cwd, { mode: "ask" }, write(path)).replace(root, "/ROOT"),
  );
  expect(proposals).toEqual([
    "Edit(//ROOT/project/src/\\[id\\]/**)",
    "Edit(//ROOT/project/README.md)",
    "Edit(~/.ssh/config)",
    "Edit(~/a)",
    "",
  ]);
});

it.each([
  ["mcp__my-server", "mcp__my_server__get", "mcp__my_server2__get"],
  ["mcp__my-server__*", "mcp__my_server__get", "mcp__other__get"],
  ["mcp__a__get-one", "mcp__a__get_one", "mcp__a__get_one_more"],
  ["Glob", "find", "grep"],
  ["xai_*", "xai_search", "search"],
])("%s matches %s and not %s", (rule, matching, other) => {
  const { cwd } = project();
  expect([matching, other].map((name) => verdictOf(cwd, { deny: [rule] }, [name, {}]))).toEqual(["deny", "allow"]);
});
