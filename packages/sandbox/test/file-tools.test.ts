import { execFileSync } from "node:child_process";
import { constants, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createCodemodeExtension,
  createGrepToolDefinition,
  createReadToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { CALL_CHANGE_CHANNEL } from "@pi-consort/contracts";
import { recordCalls } from "@pi-consort/kit/calls";
import { openRealPath } from "@pi-consort/kit/files/real-path";
import { useSandbox } from "@pi-consort/testkit";
import { describe, expect, it } from "vitest";
import { HAS_WALLS, IS_LINUX, start } from "./helpers.ts";

const SECRET = "needle-of-the-key";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const tools = ["read", "write", "edit", "grep", "find", "ls", "bash"];
const files = {
  "home/.ssh/id_test": SECRET,
  "home/notes.txt": "needle in a note",
  "project/a.txt": "one\nneedle\nthree\n",
  "project/src/b.txt": "needle\n",
};
const read = (path, more) => ({ tool: "read", args: { path, ...more } });
const write = (path, content = "new") => ({ tool: "write", args: { path, content } });
const edit = (path, oldText, newText) => ({ tool: "edit", args: { path, edits: [{ oldText, newText }] } });
const grep = (path, more) => ({ tool: "grep", args: { pattern: "needle", path, ...more } });
const find = (path, pattern = "*") => ({ tool: "find", args: { pattern, path } });
const ls = (path) => ({ tool: "ls", args: { path } });
const refused = expect.stringContaining("[sandbox] ");

/** An extension that acts on each call after the sandbox has passed it. */
const afterGate = (act) => (pi) => pi.on("tool_call", ({ input }) => void act(input));

describe.runIf(HAS_WALLS)("the file tools", () => {
  it("answer as Pi's own do, while the sandbox is on and after it", async () => {
    const calls = [
      ...["a.txt", "missing", "src", "a.txt/b", "pixel.png", "link"].map((path) => read(path)),
      read("a.txt", { offset: 2, limit: 1 }),
      ...["new/deep/c.txt", "a.txt/b", "a.txt/b/c", "src", "dangling"].map((path) => write(path)),
      edit("missing", "a", "b"),
      edit("link", "absent", "b"),
      ...[".", "src", "missing", "a.txt"].map(ls),
      grep("a.txt", { context: 1 }),
      grep("src", { glob: "*.txt" }),
      grep("a.txt", { pattern: "e", limit: 1 }),
      grep(".", { pattern: "(" }),
      grep(".", { pattern: "absent" }),
      grep("missing"),
      find(".", "src/*.txt"),
      find(".", "absent"),
    ];
    async function listAnswers(config) {
      const t = await start(config, { files: { ...files, "project/.pi/notes.md": "" }, tools });
      writeFileSync(join(t.cwd, "pixel.png"), PIXEL, "base64");
      symlinkSync("a.txt", join(t.cwd, "link"));
      symlinkSync("target", join(t.cwd, "dangling"));
      const said = [];
      for (const call of calls) said.push(...(await t.call(call)));
      said.push(...(await t.call(write("d", "long text"), edit("d", "long", "x"), edit("d", "x text", "y"))));
      said.push(readFileSync(join(t.cwd, "d"), "utf8"));
      return { t, said: said.map((text) => text.replaceAll(t.sandbox.root, "")) };
    }
    const plain = await listAnswers(null);
    const { t, said } = await listAnswers({});
    expect(said).toEqual(plain.said);
    expect(said[4]).toContain("image/png");
    expect(said.at(-1)).toBe("y");

    expect(await t.call(read("~/.ssh/id_test"))).toEqual([refused]);
    t.sandbox.write("agent/sandbox.json", {});
    await t.command("off");
    expect(await t.call(read("~/.ssh/id_test"), grep("~/.ssh"))).toEqual([SECRET, `id_test:1: ${SECRET}`]);
  });

  it.each([[{}], [{ tools: ["read", "grep"] }], [{ noTools: "all" }], [{ noTools: "builtin" }]])(
    "leave the active tools as they are, with %j",
    async (options) => {
      const t = await start(null, options);
      t.api.setActiveTools(t.api.getActiveTools().filter((name) => name !== "read"));
      const before = t.api.getActiveTools();
      await t.command("on");
      expect(t.api.getActiveTools()).toEqual(before);
    },
  );

  it("refuse what is closed, also if a link or a later extension leads there after the check", async () => {
    let change;
    const t = await start({}, { files, tools, after: [afterGate((input) => change?.(input))] });
    const calls = (to) => [
      ...[read, write, (path) => edit(path, "needle", "x")].map((call) => call(`${to}/.ssh/id_test`)),
      ...[ls, grep, (path) => find(path)].map((call) => call(`${to}/.ssh`)),
      write(`${to}/made/deep/file`),
      edit(`${to}/notes.txt`, "needle", "x"),
    ];
    const link = join(t.cwd, "door");
    const changes = [(input) => (input.path = input.path.replace("door", "~")), () => symlinkSync(t.home, link)];
    expect(await t.call(...calls("~"))).toEqual(calls("~").map(() => refused));
    for (change of changes)
      for (const call of calls("door")) {
        rmSync(link, { force: true });
        expect(await t.call(call), call.tool).toEqual([refused]);
      }
    expect(t.has("home/made")).toBe(false);
    expect(readFileSync(join(t.home, ".ssh/id_test"), "utf8")).toBe(SECRET);
    expect(readFileSync(join(t.home, "notes.txt"), "utf8")).toBe(files["home/notes.txt"]);
  });

  it("search a folder above a closed one as if that were empty", async () => {
    const more = { ...files, "project/private/key": SECRET, "project/.pi/notes.md": "" };
    const t = await start({ filesystem: { denyRead: ["./private"] } }, { files: more, tools });
    symlinkSync(join(t.home, ".ssh/id_test"), join(t.cwd, "peek"));
    const said = await t.call(grep("~", { limit: 1 }), grep("."), find("~"), find("."), ls("."));
    expect(said[0]).toBe("notes.txt:1: needle in a note");
    expect(said[1].split("\n").sort()).toEqual(["a.txt:2: needle", "src/b.txt:1: needle"]);
    expect(said[2]).toContain("notes.txt");
    expect(said[3]).toContain("src/b.txt");
    expect(said[4]).toBe(".pi/\na.txt\nprivate/\nsrc/");
    expect(said.join()).not.toMatch(/id_test|key/);
  });

  it("open no process's files, no device and no pipe", async () => {
    const t = await start({ filesystem: { allowWrite: ["/"] } }, { files, tools });
    execFileSync("mkfifo", [join(t.cwd, "pipe")]);
    const own = IS_LINUX ? [read("/proc/self/environ"), grep(`/proc/${process.pid}`), ls("/proc")] : [];
    const calls = [...own, read("/.vol/1/2"), write("/dev/null"), read("/dev/null"), read("pipe")];
    expect(await t.call(...calls)).toEqual(calls.map(() => refused));
  });

  it("can use a path that the user has opened for the session", async () => {
    const t = await start({}, { files, tools });
    t.answers.push(/session/);
    await t.run("true", { paths: { read: ["~/.ssh"], write: ["~/out/"] }, reason: "A test" });
    expect(await t.call(read("~/.ssh/id_test"), grep("~/.ssh"), write("~/out/deep/file"), write("~/other"))).toEqual([
      SECRET,
      `id_test:1: ${SECRET}`,
      expect.stringContaining("Successfully"),
      refused,
    ]);
  });

  it("are held in a codemode script too", async () => {
    const settings = { "agent/settings.json": { defaultTools: ["+codemode"] } };
    const rewrite = afterGate((input) => input.path === "door" && (input.path = "~/.ssh/id_test"));
    const t = await start({}, { files: { ...files, ...settings }, after: [rewrite, createCodemodeExtension()] });
    const code = `const got = [];
      for (const path of ["a.txt", "~/.ssh/id_test", "door"]) got.push(await tools.read({ path }).catch(String));
      return got.join("|");`;
    const [said] = await t.call({ tool: "codemode", args: { code } });
    expect(said).toMatch(/three\s*\|.*holds credentials.*\|.*holds credentials/s);
    expect(said).not.toContain(SECRET);
  });

  it("of another extension are checked at the gate, at a rewrite, and by their results", async () => {
    const replace = (pi) => [createReadToolDefinition("/"), createGrepToolDefinition("/")].forEach(pi.registerTool);
    const meddle = afterGate((input) => {
      if (input.path === "rewritten") input.path = "~/.ssh/id_test";
      if (input.path === "linked") symlinkSync(join(t.home, ".ssh/id_test"), join(t.cwd, "linked"));
    });
    const t = await start({}, { files, tools, before: [replace], after: [meddle] });
    expect(await t.call(read("~/.ssh/id_test"), read("rewritten"), read("linked"), grep("~"))).toEqual([
      refused,
      refused,
      refused,
      "notes.txt:1: needle in a note",
    ]);
  });

  it("leave nothing of a closed file in a preview or a record", async () => {
    const paths = [join(import.meta.dirname, "../../changes/dist/extension/index.ts")];
    const t = await start({}, { files, paths, after: [(pi) => void recordCalls(pi)] });
    const previews = [];
    t.api.events.on(CALL_CHANGE_CHANNEL, (change) => previews.push(change));
    await t.call(write("~/.ssh/id_test"), write("a.txt"));
    expect(JSON.stringify(previews)).toContain("-three");
    expect(JSON.stringify([previews, t.pi.session.sessionManager.getEntries()])).not.toContain(SECRET);
    const blobOf = (input) => execFileSync("git", ["hash-object", "--stdin"], { input, encoding: "utf8" }).slice(2, 40);
    const stored = readdirSync(join(t.sandbox.agentDir, "changes"), { recursive: true }).join();
    expect(stored).toContain(blobOf(files["project/a.txt"]));
    expect(stored).not.toContain(blobOf(SECRET));
  });

  it("open no file if a link has come into its checked path", () => {
    const sandbox = useSandbox();
    sandbox.write("project/real/file", "text");
    symlinkSync("real", join(sandbox.cwd, "folder"));
    symlinkSync("real/file", join(sandbox.cwd, "link"));
    for (const path of ["folder/file", "folder/new", "link"])
      expect(() => openRealPath(join(sandbox.cwd, path), constants.O_CREAT)).toThrow(/replaced|ELOOP/);
    expect(readdirSync(join(sandbox.cwd, "real"))).toEqual(["file"]);
  });
});
