import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT, runPrint, startTerminal, useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { planImport } from "../src/command/import-plan.ts";
import { start } from "./helpers.ts";

const extensions = [join(REPO_ROOT, "packages/approvals/dist/extension/index.ts")];
const USER = "home/.claude/settings.json";
const SHARED = "project/.claude/settings.json";
const LOCAL = "project/.claude/settings.local.json";
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
    cwd,
    stdio: "pipe",
  }).toString();

/** `t.asked` has each question's text. */
async function startWith(config, files, { answer = true, ...options } = {}) {
  const asked = [];
  const confirm = async (_title, text) => (asked.push(text), answer);
  return Object.assign(await start(config, { files, ui: { confirm }, ...options }), { asked });
}
const hasUserFile = ({ agentDir }) => existsSync(join(agentDir, "approvals.json"));

it("takes over the rules, says what is in force, and adds nothing twice", async () => {
  const permissions = {
    defaultMode: "acceptEdits",
    allow: ["Bash(npm run test:*)", "WebSearch", "mcp__docs", "Bash(/bin/ls *)"],
    deny: ["Read(/notes)", "Read(//etc/**)", "Read(./.env)"],
  };
  const shared = { permissions: { allow: ["Bash(make *)"], ask: ["Edit(/docs/**)"] } };
  const t = await startWith({ deny: ["Bash(rm *)"] }, { [USER]: { permissions }, [SHARED]: shared });
  expect(await t.command("import")).toMatch(
    /Imported 8 rules\. In force now:\nThe mode is accept-edits.*\n4 deny rules, 1 ask rule, 3 allow rules\.\n.*\/approvals trust/,
  );
  expect(t.saved()).toEqual({
    mode: "accept-edits",
    allow: ["Bash(npm run test:*)", "mcp__docs", "Bash(/bin/ls *)"],
    deny: ["Bash(rm *)", "Read(~/.claude/notes)", "Read(//etc/**)", "Read(.env)"],
  });
  expect(await t.command("check make")).toContain("would ask");
  expect([await t.command("import"), t.asked.length]).toEqual([expect.stringContaining("nothing new"), 1]);
});

it("names all that no longer protects before it writes, shows no secret, and writes nothing after a no", async () => {
  const settings = {
    env: { TOKEN: "SECRET" },
    hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "guard SECRET" }] }], Stop: [] },
    sandbox: { enabled: true },
    deniedMcpServers: [{ serverName: "a" }],
    permissions: {
      defaultMode: "dontAsk",
      deny: ["WebFetch(domain:a.test)", "Bash(curl * | sh)", "Bash(run_in_background:true)", "Agent(Explore)"],
      ask: "Bash(git push *)",
      disableBypassPermissionsMode: "disable",
      laterGuard: true,
    },
  };
  const t = await startWith(undefined, { [USER]: settings, [LOCAL]: "{ broken" }, { answer: false });
  expect(await t.command("import")).toBe("Nothing was imported.");
  const [losses] = t.asked[0].split("To be written");
  const named = ["hooks PreToolUse", "sandbox", "deniedMcpServers", "dontAsk", ...settings.permissions.deny];
  named.push("ask: expected a list", "disableBypassPermissionsMode", "laterGuard", "local.json:1", "Reads outside");
  expect(named.filter((name) => !losses.includes(name))).toEqual([]);
  expect([t.asked[0], hasUserFile(t.sandbox), t.personal()]).toEqual([
    expect.not.stringMatching(/SECRET|Stop/),
    false,
    [],
  ]);
});

it("takes no allow rule that would allow more here", async () => {
  const wider = [
    "Bash(find:*)",
    "Bash(find . *)",
    "*",
    "B*",
    "mcp__*",
    "MultiEdit",
    "Write(src/**)",
    "bash",
    "Edit(.husky/**)",
  ];
  const same = ["Bash(find . -name a -delete)", "mcp__docs__get_*", "Edit(docs/**)"];
  const t = await startWith(undefined, { [USER]: { permissions: { allow: [...wider, ...same] } } });
  await t.command("import");
  expect(t.saved()).toEqual({ mode: "ask", allow: same });
  expect(wider.filter((text) => !t.asked[0].includes(`allow ${text}: `))).toEqual([]);
});

it.each([
  [USER, "dontAsk", "ask"],
  [USER, "auto", "ask"],
  [USER, undefined, "ask"],
  [USER, "plan", "read-only"],
  [USER, "bypassPermissions", "unrestricted"],
  [SHARED, undefined, "ask"],
  [SHARED, "bypassPermissions", "ask"],
  [LOCAL, "acceptEdits", "accept-edits"],
])("%s with the mode %s gives %s, also in a session that was looser", async (path, defaultMode, mode) => {
  const t = await startWith(undefined, { [path]: { permissions: { defaultMode, deny: ["Read(.env)"] } } });
  await t.command("mode unrestricted");
  expect(await t.command("import")).toContain(`The mode is ${mode}.`);
  expect(hasUserFile(t.sandbox)).toBe(path === USER);
});

it("keeps the user's own mode, and says so first if that is looser", async () => {
  const loose = await startWith({ mode: "accept-edits" }, { [USER]: { permissions: { deny: ["Read(.env)"] } } });
  await loose.command("import");
  expect(loose.asked[0]).toContain("The mode stays accept-edits, as you have set it. There it was auto, in which");
  const strict = await startWith({ mode: "ask" }, { [LOCAL]: { permissions: { defaultMode: "acceptEdits" } } });
  expect(await strict.command("import")).toContain("The mode is ask.");
});

it.each([true, false])("from a subfolder it finds each file above (in a repository: %s)", async (isRepository) => {
  const deny = (name) => ({ permissions: { deny: [`Read(/${name}/**)`] } });
  const files = {
    [SHARED]: deny("a"),
    [LOCAL]: deny("b"),
    "project/apps/.claude/settings.json": deny("c"),
    "project/apps/web/d": "",
  };
  const t = await startWith(undefined, files, { subfolder: "apps/web", isRepository });
  await t.command("import");
  for (const path of ["../../a/1", "../../b/1", "../c/1"])
    expect(await t.command(`check cat ${path}`), path).toContain("would be refused");
});

it("keeps personal rules out of the repository, and finds them from a work tree", async () => {
  const local = { permissions: { allow: ["Bash(make *)"] } };
  const t = await startWith(undefined, { "project/below/.claude/settings.json": {} }, { isRepository: true });
  git(t.sandbox.cwd, "add", "-A");
  git(t.sandbox.cwd, "commit", "-m", "first");
  git(t.sandbox.cwd, "worktree", "add", "../linked");
  t.sandbox.write(LOCAL, local);
  const cwd = join(t.sandbox.root, "linked");
  const { stderr } = await runPrint(t.sandbox, ["/approvals import --yes"], { extensions, cwd });
  expect(stderr).toMatch(/below Pi's folder[^]*To be allowed for you, in this project:\n {2}Bash\(make \*\)/);
  expect([t.personal(), git(cwd, "status", "--porcelain")]).toEqual([[{ mode: "ask", ...local.permissions }], ""]);
  expect(await t.command("check make all")).toContain("It would run. The mode is ask.");
});

it("does not take a committed local file for the user's word", async () => {
  const t = await startWith(undefined, { [LOCAL]: { permissions: { allow: ["Bash"] } } }, { isRepository: true });
  git(t.sandbox.cwd, "add", "-Af");
  await t.command("import");
  expect(await t.command("check make")).toContain("would ask");
});

it("heeds an organization's settings", async () => {
  const managed = { allowManagedPermissionRulesOnly: true, permissions: { disableBypassPermissionsMode: "disable" } };
  const { sandbox } = await startWith(undefined, {
    [USER]: { permissions: { defaultMode: "bypassPermissions", allow: ["Bash"] } },
    "managed/managed-settings.json": managed,
    "managed/managed-settings.d/a.json": { permissions: { deny: ["Bash(curl *)"] } },
  });
  const { cwd } = sandbox;
  const snapshot = { cwd, root: cwd, user: {}, personal: [], projects: [] };
  expect(planImport(snapshot, [], join(sandbox.root, "managed")).files).toMatchObject([
    { mode: "ask", add: [{ list: "deny", text: "Bash(curl *)" }] },
  ]);
});

it("writes no file if one of them is damaged", async () => {
  const settings = { permissions: { deny: ["Read(.env)"] } };
  const t = await startWith("{", { [USER]: settings, [LOCAL]: settings });
  expect([await t.command("import"), t.personal()]).toEqual([expect.stringContaining("left as it is"), []]);
});

it("with nobody to ask it only shows the plan, and in the terminal its report stays on screen", async () => {
  const sandbox = useSandbox();
  sandbox.write(SHARED, { sandbox: { enabled: true }, permissions: { deny: ["Read(.env)"] } });
  const { stderr } = await runPrint(sandbox, ["/approvals import"], { extensions });
  expect([stderr, existsSync(join(sandbox.cwd, ".pi"))]).toEqual([expect.stringMatching(/--yes[^]*sandbox/), false]);

  const pi = await startTerminal(sandbox, { extensions, rows: 50 });
  pi.submit("/approvals");
  await pi.see("Import from Claude Code");
  await pi.click("Import from Claude Code");
  await pi.see(/commands are not confined[^]*Yes/);
  pi.press("enter");
  await pi.see("Imported 1 rule.");
  pi.submit("/approvals check ls");
  await pi.see(/In force now:[^]*1 deny rule[^]*commands are not confined[^]*It would run/);
});
