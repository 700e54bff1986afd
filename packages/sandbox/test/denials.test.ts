import { mkdirSync, readdirSync, readlinkSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useSandbox } from "@pi-consort/testkit";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { receiveEvents, Tree } from "../src/project/tree.ts";
import { HAS_WALLS, IS_LINUX, start } from "./helpers.ts";

const system = vi.hoisted(() => ({ hasWatches: true }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  function watch(...args) {
    if (!system.hasWatches) throw new Error("ENOSPC");
    return fs.watch(...args);
  }
  return { ...fs, watch };
});
// The process goes on to other test files.
afterAll(() => void vi.doUnmock("node:fs"));

describe.runIf(HAS_WALLS)("a denial with wildcards", () => {
  it("hides what matches now, behind links and outside the project too", async () => {
    const t = await start(
      { filesystem: { denyRead: ["*.key", "~/notes/**/*.txt", "../**/.env"] } },
      {
        files: {
          ...Object.fromEntries(
            ["project/a/b/c/d/.env", "project/one.key", "project/target", "home/notes/a/b/c/d.txt"].map((path) => [
              path,
              "secret\n",
            ]),
          ),
          "project/private/open.md": "open\n",
          "project/private/closed": "secret\n",
        },
        prepare: ({ cwd }) => symlinkSync("target", join(cwd, "link.key")),
      },
    );
    const except = [{ folder: t.cwd, glob: "**/*.md" }];
    t.limits.denials.push({ access: "read", folder: t.cwd, glob: "**/private", except, rule: "Read(private)" });
    await t.run("true");
    t.sandbox.write("project/new/deep/two.key", "secret\n");
    const said = await t.run(
      "cat a/b/c/d/.env one.key link.key target ~/notes/a/b/c/d.txt new/deep/two.key private/closed private/open.md",
    );
    expect(said).not.toContain("secret");
    expect(said).toMatch(/^open$/m);
  });

  it("hides a name that holds anywhere in the user's other projects, but not among their programs", async () => {
    const closed = ["beside/.env", "home/.env.local", "home/work/org/api/apps/web/.env", "home/.keys/linked"];
    closed.push("home/.dotfiles/.env");
    const open = ["beside/.env.example", "home/work/node_modules/a/.env", "home/.nvm/a/.env"];
    const t = await start(undefined, {
      files: Object.fromEntries([...closed.map((path) => [path, "secret\n"]), ...open.map((path) => [path, "open\n"])]),
      prepare: ({ home }) => symlinkSync("../.keys/linked", join(home, "work/.env")),
    });
    const [folder, except] = [t.cwd, [{ folder: t.cwd, glob: "**/.env.example" }]];
    t.limits.denials.push({ access: "read", folder, glob: "**/.env*", except, isAnywhere: true, rule: "Read(.env*)" });
    await t.run("true");
    t.sandbox.write("home/new/.env", "secret\n");
    const said = await t.run(`cat ../{${[...closed, ...open].join()},home/work/.env,home/new/.env}`);
    expect(said.match(/^(open|secret)$/gm)).toEqual(open.map(() => "open"));
    expect(said).toContain("the rule Read(.env*) denies it");
  });

  it("hides such a name in projects behind links, also behind a new one", async () => {
    const t = await start();
    const disk = useSandbox();
    for (const name of ["one", "code/two", "three", "four"]) disk.write(`${name}/.env`, "secret\n");
    disk.write("one/open", "open\n");
    const link = (target, path) => symlinkSync(join(disk.root, target), path);
    link("one", join(t.cwd, "../linked"));
    link("code", join(t.home, "code"));
    link("three", join(disk.root, "code/three"));
    link("code", join(disk.root, "code/cycle"));
    t.limits.denials.push({ access: "read", folder: t.cwd, glob: "**/.env", isAnywhere: true, rule: "Read(.env)" });
    await t.run("true");
    link("four", join(t.cwd, "../new"));
    const said = await t.run("cat ../linked/open ../{linked,new}/.env ~/code/{two,three}/.env");
    expect(said.match(/^(open|secret)$/gm)).toEqual(["open"]);
    expect(said.match(/^cat: .*Permission denied$/gm)).toHaveLength(4);
  });

  it.runIf(IS_LINUX)("sets aside a new file, and puts a link back", async () => {
    const t = await start(
      { filesystem: { denyWrite: ["*.pem", "./fixed", "./alias"] } },
      {
        files: { "project/old.pem": "old", "project/target": "old", "project/other": "old" },
        prepare({ cwd }) {
          symlinkSync("target", join(cwd, "link.pem"));
          symlinkSync("other", join(cwd, "alias"));
        },
      },
    );
    const said = await t.run(
      "mkdir -p a/b; rm link.pem alias; touch a/b/new.pem fixed link.pem alias; echo x > target",
    );
    expect(said).toContain(`${t.cwd}/a/b/new.pem can't be changed, since the rule denyWrite "*.pem" denies it`);
    expect(said).toMatch(/target: Read-only/);
    expect(["a/b/new.pem", "fixed", "old.pem"].map((one) => t.has(`project/${one}`))).toEqual([false, false, true]);
    expect(["link.pem", "alias"].map((one) => readlinkSync(join(t.cwd, one)))).toEqual(["target", "other"]);
    t.sandbox.write("project/mine.pem", "");
    expect(await t.run("touch b")).not.toContain("moved");
  });

  it.runIf(IS_LINUX)("closes a folder of thousands as one, and refuses commands past its limits", async () => {
    const t = await start({ filesystem: { denyRead: ["*.key"] } });
    for (let index = 0; index < 3000; index++) t.sandbox.write(`project/keys/${index}.key`, "secret");
    expect(await t.run("cat keys/1.key")).toContain("Permission denied");
    t.sandbox.write("project/keys/README", "");
    expect(await t.run("echo ran")).toMatch(/denyRead "\*\.key".*more than the 1200/);
    rmSync(join(t.cwd, "keys"), { recursive: true });
    const folder = join(t.home, "large");
    for (let index = 0; index < 5000; index++) mkdirSync(join(folder, String(index)), { recursive: true });
    t.limits.denials.push({ access: "read", folder, glob: "**/x", rule: "Read(x)" });
    expect(await t.run("echo ran")).toContain("Read(x) needs a search of over 5000 folders");
    t.limits.denials.pop();
    expect(await t.run("echo ran")).toBe("ran\n");
  });
});

describe.runIf(HAS_WALLS)("the index", () => {
  function index(folder) {
    const tree = new Tree(folder, Infinity, Infinity);
    onTestFinished(() => tree.close());
    const found = tree.search("all", () => true);
    return async () => {
      await receiveEvents();
      tree.refresh();
      const real = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
      expect([...found].sort()).toEqual(real.sort());
      return tree.version;
    };
  }

  it.each([true, false])("follows random changes, with watches: %s", async (hasWatches) => {
    system.hasWatches = hasWatches;
    onTestFinished(() => void (system.hasWatches = true));
    const { cwd } = useSandbox();
    const check = index(cwd);
    let seed = 27;
    const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const pickPath = () => join(cwd, ...Array.from({ length: 1 + pick(3) }, () => "abc"[pick(3)]));
    const changes = [
      () => mkdirSync(pickPath(), { recursive: true }),
      () => mkdirSync(pickPath(), { recursive: true }),
      () => writeFileSync(pickPath(), ""),
      () => rmSync(pickPath(), { recursive: true }),
      () => renameSync(pickPath(), pickPath()),
      () => renameSync(pickPath(), pickPath()),
    ];
    for (let round = 0; round < 500; round++) {
      // Many can't be done, such as a move into itself.
      for (let step = pick(12); step >= 0; step--)
        await Promise.allSettled([(async () => changes[pick(changes.length)]())()]);
      await check();
    }
  });

  it("rests when it has given up what there was no room for, and still takes in a new folder", async () => {
    const sandbox = useSandbox();
    for (const path of ["a/key", "a/deep/key", "b/key"]) sandbox.write(`project/${path}`, "");
    const tree = new Tree(sandbox.cwd, Infinity, 3);
    onTestFinished(() => tree.close());
    tree.giveUpRest(3);
    sandbox.write("project/a/new/key", "");
    await receiveEvents();
    tree.refresh();
    const found = [...tree.search("keys", (_path, name) => name === "key")].sort();
    expect(found).toEqual(["a/key", "a/new/key", "b/key"].map((path) => join(sandbox.cwd, path)));
    expect(tree.isComplete).toBe(true);
  });

  it.runIf(IS_LINUX)("is right after the events have overflowed, and then rests", async () => {
    const sandbox = useSandbox();
    const { cwd } = sandbox;
    for (const path of ["busy/0", "busy/1", "quiet/a"]) sandbox.write(`project/${path}`, "");
    const check = index(cwd);
    for (let step = 0; step < 20_000; step++) writeFileSync(join(cwd, "busy", String(step % 2)), "x", { flag: "a" });
    sandbox.write("project/quiet/b", "");
    expect(await check()).toBe(await check());
  });
});
