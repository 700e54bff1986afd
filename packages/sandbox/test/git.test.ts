import { execSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import { applyRequest } from "../src/git/config.ts";
import { git, HAS_WALLS, IS_LINUX, start } from "./helpers.ts";

const TROUBLE = /error|fatal|warning|\[sandbox\]|exited with code/i;
const LONG = { timeout: 120_000 };

/** `setup` runs in the clone, and `edits` where Pi starts. `t.ok` runs commands that must show no trouble. */
async function startIn(cwd, { config = {}, files = {}, setup = "", edits = "" } = {}) {
  const t = await start(config, {
    cwd,
    isRepository: true,
    files: { "project/a": "a\n", "project/sub/b": "b\n", ...files },
    prepare({ sandbox }) {
      const script = `set -e; git clone -q --bare . ../remote.git; git remote add origin "$PWD/../remote.git"
        git -C ../remote.git branch one; git -C ../remote.git branch two; git fetch -q
        ${setup}
        ${cwd === "linked" ? "git switch -q --detach; git worktree add -q ../linked main; cd ../linked" : ""}
        ${edits}`;
      execSync(script, { cwd: sandbox.cwd });
    },
  });
  t.top = join(t.sandbox.root, cwd.split("/")[0]);
  t.git = (...args) => git(t.top, ...args);
  t.read = (path) => readFileSync(join(t.top, path), "utf8");
  t.ok = async (command) => {
    const said = await t.run(`set -e; ${command}`);
    expect(said).not.toMatch(TROUBLE);
    return said.trim();
  };
  return t;
}

const hook = (name, body) => `printf '#!/bin/sh\\n%s\\n' '${body}' > .git/hooks/${name}; chmod +x .git/hooks/${name}`;

describe.runIf(HAS_WALLS).each(["project", "project/sub", "linked"])("git, with Pi started in %s", (cwd) => {
  it("saves upstreams and the user's name, and nothing that could do harm", LONG, async () => {
    const t = await startIn(cwd, {
      setup: `printf '[alias]\\nsw = switch\\n' > .git/more; git config include.path more
        ${hook("pre-push", 'echo "hook sees [$GIT_COMMON_DIR$(git config core.hooksPath)]"')}`,
    });
    const branches = () => t.git("config", "--get-regexp", "^branch").split("\n");
    expect(await t.ok("git switch -qc x origin/main; git status -sb")).toBe("## x...origin/main");
    await t.ok("git sw one; git branch -m renamed; git branch -u origin/two; git branch -d x");
    expect(t.git("status", "-sb")).toBe("## renamed...origin/two");
    expect(branches()).toEqual(["branch.renamed.remote origin", "branch.renamed.merge refs/heads/two"]);
    const pushed = await t.ok("git checkout -b new; git branch -D renamed; git push -u origin new; git pull");
    expect(pushed).toContain("hook sees []");
    expect(branches()).toEqual(["branch.new.remote origin", "branch.new.merge refs/heads/new"]);
    expect(await t.ok("git config alias.sw")).toBe("switch");

    const tree = join(t.sandbox.root, "tree");
    expect(await t.ok(`git worktree add -q ${tree} two; git -C ${tree} status -sb`)).toBe("## two...origin/two");
    await t.ok(`git worktree remove ${tree}; git config user.name "-A \\"B"; git commit --allow-empty -m Mine`);
    expect(t.git("log", "-1", "--format=%an")).toBe('-A "B');

    const config = join(t.sandbox.cwd, ".git/config");
    const before = readFileSync(config, "utf8");
    for (const change of ["core.pager less", "branch.new.remote ../other", "branch.new.pushRemote origin"])
      expect(await t.run(`git config ${change}`)).toMatch(/could run a program or redirect a push[^]*code 1/);
    expect(await t.run("git remote add other ../other")).toContain(`${config} can't be changed`);
    expect(await t.run(`git config user.email a@b.c; echo x >> ${config}`)).toContain(`${config} can't be changed`);
    expect(readFileSync(config, "utf8")).toBe(`${before}\temail = a@b.c\n`);
    expect(readdirSync(join(t.sandbox.cwd, ".git")).join()).not.toMatch(/sandbox|lock/);
  });

  it("leaves files that it can't read or change as they are", LONG, async () => {
    const t = await startIn(cwd, {
      files: { "project/.env": "old\n", "project/.pi/x.md": "old\n" },
      setup: `for name in .env .pi/x.md; do
          git switch -qc "with$(basename $name)"; echo new | tee a > $name; git commit -qam Change; git switch -q main
        done`,
      edits: "echo mine | tee .env 'k [1]é' .pi/x.md > .pi/u.md; mkdir private; echo mine > private/p",
    });
    const deny = (name) => ({ access: "read", folder: join(t.top, name), glob: "", rule: `Read(${name})` });
    t.limits.denials = [".env", "k [1]é", "private"].map(deny);
    const status = t.git("status", "-s");
    const run = (command) => t.ok(`cd ${t.top}; ${command}`);
    expect(await run("git status -s; git diff --name-only")).toBe("M .pi/x.md\n?? .pi/u.md\n.pi/x.md");
    await run("echo more >> a; echo n > n; git stash -u; test ! -e n; git stash pop; git stash; git clean -fdx");
    expect(t.git("stash", "show", "--name-only")).toBe("a");
    await t.ok("echo n > n; git clean -fd; git clean -fdX 2>/dev/null; git gc -q");
    for (const command of ["reset --hard", "checkout -- :/", "restore :/"])
      expect(await t.run(`git ${command}`)).toMatch(/protects:\n\t\.pi\/x\.md\n[^]*code 1/);
    expect(await run("git checkout -- . ':!.pi'")).toMatch(/still there:\n\t\.env$/);
    expect(t.git("status", "-s")).toBe(status);

    for (const command of ["switch", "merge", "rebase", "reset --hard"]) {
      expect(await t.run(`git ${command} with.env`)).toContain(`.env can't be read, since the rule Read(.env)`);
      expect(await t.run(`git ${command} withx.md`)).toContain(JSON.stringify({ write: [join(t.top, ".pi")] }));
    }
    expect([t.git("branch", "--show-current"), t.git("status", "-s")]).toEqual(["main", status]);

    await run("git switch -c work; echo w > w; git add w; git commit -m W; git switch main; echo c >> a; git add a");
    await run("git commit -m A; git switch work; git rebase main; git switch main; git merge --no-ff -m M work");
    await run("echo c >> a; git commit -am All; git add -A; git commit -m Rest");
    expect(t.git("diff", "--name-only", "origin/main", "HEAD").split("\n")).toEqual([".pi/u.md", ".pi/x.md", "a", "w"]);

    t.git("add", ".env");
    await run("echo d >> a; git stash");
    expect(t.git("stash", "show", "--name-only")).toBe("a");
    expect(t.git("diff", "--cached", "--name-only")).toBe(".env");
    expect([".env", "k [1]é", "private/p", ".pi/x.md"].map(t.read)).toEqual(Array(4).fill("mine\n"));
    expect(t.git("ls-files", "-v")).not.toMatch(/^[^H]/m);
  });
});

describe.runIf(HAS_WALLS)("git", () => {
  const hidden = { config: { filesystem: { denyRead: ["./.env"] } }, files: { "project/.env": "old\n" } };

  it("keeps what another git stages meanwhile, and saves the index when the command is killed", LONG, async () => {
    const t = await startIn("project", {
      ...hidden,
      setup: `git switch -qc other; echo new > a; git commit -qam New; git switch -q main
        ${hook("post-commit", "unset GIT_INDEX_FILE; git add c; git rm -q --cached sub/b")}
        ${hook("post-checkout", "kill -9 0")}`,
    });
    await t.run("git switch other");
    await t.ok("until git diff --cached --quiet; do sleep 0.05; done");
    expect([t.git("branch", "--show-current"), t.git("status", "-s")]).toEqual(["other", ""]);
    await t.ok("echo c > c; echo more >> a; git commit -qam More");
    expect(t.git("status", "-s", "-uno")).toBe("A  c\nD  sub/b");
    expect(t.git("ls-files", "-v")).toBe("H .env\nH a\nH c");
  });

  it("changes a protected file when the user opens its place, and works in a submodule", LONG, async () => {
    const t = await startIn("project", {
      files: { "project/.pi/x.md": "old\n" },
      setup: `git -c protocol.file.allow=always submodule -q add "$PWD/../remote.git" mod; git commit -qm Module
        git switch -qc other; echo new > .pi/x.md; git commit -qam New; git switch -q main
        git switch -qc adds; echo new > .pi/n.md; git add -A; git commit -qm Add; git switch -q main`,
    });
    await t.ok("cd mod; echo c >> a; git commit -am Inner; cd ..; git stash; git status");
    expect(await t.run("git submodule update")).toContain("modules/mod/config can't be changed");
    t.answers.push(/once/);
    expect(await t.run("git submodule update", { paths: { write: [".git/modules/mod/config"] } })).toContain(
      "checked out",
    );
    expect(await t.run("git merge adds")).toMatch(/Git could not finish.*\.pi can't be changed/);
    t.answers.push(/once/);
    await t.run("git switch -f other", { paths: { write: [".pi"] }, reason: "To switch" });
    expect([t.read(".pi/x.md"), t.git("status", "-s")]).toEqual(["new\n", ""]);
  });

  it("saves preferences, with values that git can read", LONG, async () => {
    const t = await startIn("project");
    const settings = [
      "pull.rebase true",
      "core.autocrlf input",
      "pull.ff only",
      "core.fileMode false",
      "color.ui auto",
    ];
    await t.ok(settings.map((setting) => `git config ${setting}`).join("; "));
    for (const [key, value] of settings.map((setting) => setting.split(" "))) expect(t.git("config", key)).toBe(value);
    await t.ok("git config --unset pull.ff");
    expect(await t.run("git config core.autocrlf sometimes")).toContain("can't have that value");
    for (const setting of ["core.bare true", "remote.origin.url ../other", "commit.gpgSign false"])
      expect(await t.run(`git config ${setting}`)).toContain("left git's config as it was");
    expect(t.git("config", "--local", "--list")).not.toMatch(/pull\.ff|sometimes|bare=true|other|gpgsign/);
  });

  it("tells the model that an install could not turn hooks on, and how to ask", LONG, async () => {
    // Like Husky, it passes when git fails, and writes its hooks anew when git doesn't.
    const prepare = "git config core.hooksPath .husky/_ || exit 0; mkdir -p .husky/_ && echo true > .husky/_/h";
    const t = await startIn("project", {
      files: {
        "project/package.json": { scripts: { prepare } },
        "project/.npmrc": "offline=true\naudit=false\nupdate-notifier=false\n",
        "project/.husky/pre-commit": "true\n",
      },
    });
    const paths = { write: [join(t.top, ".git/config")] };
    const said = await t.run("npm install &>/dev/null");
    expect(said).toMatch(/\[sandbox\].*hooks were not turned on/);
    expect(said).toContain(JSON.stringify(paths));
    expect(t.read(".git/config")).not.toContain("hooksPath");

    t.answers.push(/once/);
    expect(await t.run("npm run prepare", { paths, reason: "For the hooks" })).not.toMatch(TROUBLE);
    expect([t.git("config", "core.hooksPath"), t.read(".husky/_/h")]).toEqual([".husky/_", "true\n"]);
    expect(await t.run("npm install && echo passed")).toMatch(/on already[^]*passed\s*$/);
  });

  it("sends signing outside, and changes no config in read-only mode", LONG, async () => {
    const t = await startIn("project", { files: { "home/.ssh/id": "secret" } });
    const signing = "git -c gpg.format=ssh -c user.signingKey=~/.ssh/id commit -S --allow-empty -m Signed";
    expect(await t.run(signing)).toContain("You can ask to run the command outside.");
    t.limits.isReadOnly = true;
    expect(await t.run("git config user.name Other")).toContain("can't be changed");
    expect(t.git("config", "user.name")).toBe("Test");
  });

  it.runIf(IS_LINUX)("gets along with the folder that stands for a missing .pi", LONG, async () => {
    const t = await startIn("project");
    const said = await t.ok("touch n; git stash -qu; touch n; git clean -fdq; git clean -fdxq; git status -s; echo .");
    expect(said).toBe(".");
  });
});

describe.runIf(HAS_WALLS)("git, at protected files", () => {
  const files = { "project/.vscode/old": "old\n", "project/.envrc": "old\n", "project/.husky/pre-push": "true\n" };
  const state = (t) => [t.git("status", "-sb").replace(/ \[.*/, ""), t.git("rev-parse", "HEAD"), t.read("a")];
  const REFUSED = /changed no file[^]*code 1/;

  it.each([
    ["adds", ".vscode/new/file", ".vscode"],
    ["adds", ".pi/new", ".pi"],
    ["adds", ".husky/pre-commit", ".husky"],
    ["changes", ".vscode/old", ".vscode"],
    ["changes", ".envrc", ".envrc"],
  ])("changes nothing if the target %s %s, until the user opens that", LONG, async (_, name, place) => {
    const t = await startIn("project", {
      files,
      setup: `git config core.hooksPath .husky/_; mkdir .husky/_
        git switch -qc other; echo new > a; git commit -qam Plain
        mkdir -p $(dirname ${name}); echo new > ${name}; git add -A; git commit -qm Protected
        git push -q origin other other:far/away; git switch -q main; git branch -qu origin/other`,
    });
    const before = state(t);
    const paths = { write: [join(t.top, place)] };
    const commands = `checkout other, checkout -, checkout -qfb new other, checkout other -- ., switch far/away
      switch -f other, switch -c new other, restore -s other ., merge, merge --no-ff -m main other, merge --squash other
      pull, pull --rebase, pull --no-rebase --no-ff origin other, rebase other, rebase main other, rebase --onto other main
      reset --hard other, reset --keep other, reset --merge other, cherry-pick main..other, -C sub cherry-pick other~ other`;
    for (const command of commands.split(/[,\n] */)) {
      const said = await t.run(`git ${command}`);
      expect(state(t), command).toEqual(before);
      expect(said, command).toMatch(REFUSED);
      expect(said, command).toContain(`\t${name}\n`);
      expect(said, command).toContain(JSON.stringify(paths));
    }
    await t.ok("git checkout other -- a; git reset --hard; git merge other~");
    t.answers.push(/once/);
    expect(await t.run("git pull", { paths, reason: "To pull" })).not.toMatch(TROUBLE);
    expect([t.read(name), t.git("status", "-s")]).toEqual(["new\n", ""]);

    for (const command of ["revert --no-edit HEAD", "switch --detach HEAD~2", "rebase -f HEAD~2"])
      expect(await t.run(`git ${command}`), command).toMatch(REFUSED);
    await t.ok("git rebase HEAD~2; git merge origin/main; git pull --rebase; git switch other");
  });

  it("merges and pulls beside its own changes to them, and checks a rebase that goes on", LONG, async () => {
    const t = await startIn("project", {
      files,
      setup: `git switch -qc other; echo theirs > a; git commit -qam Theirs; git push -q origin other; git switch -q main
        git switch -qc clash; echo mine > a; git commit -qam Mine; echo n > .vscode/n; git add -A; git commit -qm Adds
        git switch -q main; echo mine > .envrc; git commit -qam Mine; ${hook("post-merge", "git submodule status; echo hook ran")}`,
    });
    expect(await t.ok("git pull --no-rebase --no-edit origin other")).toContain("hook ran");
    t.answers.push(/once/);
    expect(await t.run("git rebase other clash", { paths: { write: [".vscode", ".envrc"] } })).toContain("CONFLICT");
    expect(await t.run("git rebase --skip")).toMatch(REFUSED);
    expect(await t.run("git rebase --abort")).toMatch(REFUSED);
    t.answers.push(/once/);
    await t.run("git rebase --skip", { paths: { write: [".vscode"] } });
    expect([t.git("status", "-sb"), t.read(".vscode/n")]).toEqual(["## clash", "n\n"]);
  });

  it("applies no part of a patch, a removal or a move that reaches one", LONG, async () => {
    const t = await startIn("project", {
      files: { ...files, "project/z": "1\n2\n3\n4\n5\n6\n" },
      setup: `save() { git add -A; git commit -qm $1; git format-patch -1 --stdout > ../$1; git reset -q --hard HEAD~; }
        echo new | tee a > .vscode/new; sed -i.old s/1/one/ z; rm z.old; save adds
        git mv .envrc moved; save renames
        echo plain > sub/b; save plain
        { printf 'From: A <a@example.com>\\nSubject: a\\nContent-Transfer-Encoding: base64\\n\\n'; base64 < ../adds; } > ../encoded`,
      edits: "echo mine >> z",
    });
    const before = [...state(t), t.read("z")];
    const commands = `git apply ../adds, git apply < ../adds, cat ../adds | git apply -p 1 --reject -
      git apply <(cat ../adds), git apply --stat --apply ../adds, git apply ../renames, git am ../adds, git am -3 < ../adds
      git am ../encoded, git rm -r a .vscode, git -C sub rm -f b ../.envrc, git mv a .envrc sub, git mv -- a .vscode/old sub`;
    for (const command of commands.split(/[,\n] */)) {
      const said = await t.run(command);
      expect([...state(t), t.read("z")], command).toEqual(before);
      expect(said, command).toMatch(/changed no file[^]*(\.vscode|\.envrc) can't be changed/);
    }
    await t.ok(`git apply --check < ../adds; cat ../adds | git apply --exclude '.vscode/*'; git am < ../plain
      git rm -q --cached .envrc; git mv sub/b c; git rm -qf c`);
    expect([t.read("z"), t.git("log", "-1", "--format=%s"), t.git("status", "-s")]).toEqual([
      "one\n2\n3\n4\n5\n6\nmine\n",
      "plain",
      "D  .envrc\n M a\nD  sub/b\n M z\n?? .envrc",
    ]);
  });

  it("says that it can't stash a file that it can't read, and lets no older stash be popped for it", LONG, async () => {
    const t = await startIn("project", {
      config: { filesystem: { denyRead: ["./.env"] } },
      files: { "project/.env": "old\n" },
      edits: "echo mine | tee a > .env",
    });
    expect(await t.ok("git stash")).toMatch(/still there:\n\t\.env$/);
    expect(await t.run("git stash && git stash pop")).toMatch(/saved nothing.*\n\t\.env\n[^]*code 1/);
    expect([t.read("a"), t.read(".env")]).toEqual(["a\n", "mine\n"]);
    expect(await t.ok("git stash push sub; git stash pop")).not.toContain(".env");
  });

  it("checks the first pull into a new repository", LONG, async () => {
    const t = await startIn("project", { files, setup: "git rm -qr .; git update-ref -d HEAD; mkdir .vscode" });
    expect(await t.run("git pull origin main")).toMatch(REFUSED);
    expect(t.git("status", "-s")).toBe("");
  });

  it("fails if it can't discard or stash a change", LONG, async () => {
    const t = await startIn("project", {
      files,
      setup: "echo older | tee a > .vscode/u; git stash -qu",
      edits: "echo mine > .vscode/old; touch -t 200101010000 .envrc",
    });
    for (const command of ["stash", "stash -u", "stash push -m Mine .vscode", "stash save Mine"])
      expect(await t.run(`git ${command} && git stash pop`)).toMatch(/saved nothing[^]*\.vscode can't be changed/);
    expect(await t.run("git stash pop")).toMatch(REFUSED);
    expect(await t.ok("git stash push a; echo b > a; git stash; git stash pop -q")).toContain("not stashed");

    const before = state(t);
    for (const command of ["reset --hard", "checkout .", "checkout -f", "restore .", "restore -SW .vscode/old"]) {
      expect(await t.run(`git ${command}`), command).toMatch(/changed no file.*\n\t\.vscode\/old\n[^]*code 1/);
      expect(state(t)).toEqual(before);
    }
    await t.ok(
      "git restore --staged .; git restore .envrc; git checkout -- .envrc; git -C sub checkout .; git restore a",
    );
    t.answers.push(/once/);
    await t.run("git reset --hard", { paths: { write: [".vscode"] } });
    expect([t.git("status", "-s"), t.git("stash", "list").split("\n").length]).toEqual(["", 1]);
  });
});

describe("a request to change git's config", () => {
  function setUp(text) {
    const { root } = useSandbox();
    const path = join(root, "config");
    writeFileSync(path, text);
    const listing = (entries) => ["core.bare\nfalse", ...entries].map((entry) => `${entry}\0`).join("");
    const apply = (before, after) =>
      applyRequest("git", path, `${listing(before)}\0${listing(after)}`, join(root, "draft"));
    return { path, apply, read: () => readFileSync(path, "utf8") };
  }

  it("keeps what the user has changed meanwhile", () => {
    const text = "# Mine\n[user]\n\tname = Theirs\n";
    const { path, apply, read } = setUp(text);
    expect(() => apply([], ["user.email\na@b.c", "user.name\nModel"])).toThrow("changed meanwhile");
    expect(read()).toBe(text);
    apply([], ["user.email\na@b.c"]);
    expect(read()).toBe(`${text}\temail = a@b.c\n`);
    writeFileSync(`${path}.lock`, "theirs");
    expect(() => apply([], ["branch.a.remote\n."])).toThrow("EEXIST");
    expect(readFileSync(`${path}.lock`, "utf8")).toBe("theirs");
  });

  it("moves a branch's other settings only with the whole branch", () => {
    const { apply, read } = setUp('[branch "a"]\n\tremote = .\n\tpushRemote = fork\n');
    const branch = (name) => [`branch.${name}.remote\n.`, `branch.${name}.pushremote\nfork`];
    for (const after of [[...branch("a"), ...branch("b")], ["branch.a.remote\n."], ["branch.b.pushremote\nother"]])
      expect(() => apply(branch("a"), after)).toThrow("redirect a push");
    expect(() => apply([], ["user.name\na\n[core]"])).toThrow("can't have that value");
    for (const entry of ["include.path\nx", "--global\nx", "branch.b.remote\next::sh"])
      expect(() => apply([], [entry])).toThrow("redirect a push");
    apply(branch("a"), branch("b"));
    expect(read()).toBe('[branch "b"]\n\tremote = .\n\tpushremote = fork\n');
  });
});
