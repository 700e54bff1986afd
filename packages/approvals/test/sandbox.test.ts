// With an extension that speaks the sandbox's channels, and confines nothing. e2e has the real one.
import { globSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isSandboxLimits, SANDBOX_CALL_CHANNEL, SANDBOX_CHANNEL, SANDBOX_LIMITS_CHANNEL } from "@pi-consort/contracts";
import { startRpc, useSandbox } from "@pi-consort/testkit";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { expect, it } from "vitest";
import { findLimits } from "../src/policy/sandbox.ts";
import { RuleSet } from "../src/policy/rule-set.ts";
import { compileRule } from "../src/rules/rule.ts";
import { bash, start } from "./helpers.ts";

const outside = (command) => ({ tool: "bash", args: { command, outside: true } });

async function startInside(config, { after = [], ...options } = {}) {
  let context;
  const speaker = (pi) => {
    pi.on("session_start", (_event, ctx) => void (context = ctx));
    pi.events.on(SANDBOX_CHANNEL, ({ provide }) => provide({ status: "on" }));
    pi.events.on(SANDBOX_CALL_CHANNEL, ({ toolName, input, provide }) => {
      if (toolName === "bash") provide(input.outside ? "outside" : "inside");
    });
  };
  const t = await start(config, { ...options, after: [speaker, ...after] });
  t.limits = () => new Promise((add) => t.api.events.emit(SANDBOX_LIMITS_CHANNEL, { ctx: context, add }));
  /** Gives the commands that were asked about. Each is then denied. */
  t.listAsked = async (calls) => {
    const asked = [];
    for (const call of calls) {
      const before = t.dialogs.length;
      await t.call(call);
      if (t.dialogs.length > before) asked.push(call.args.command);
    }
    return asked;
  };
  return t;
}

const files = { "project/.env": "A=1", "project/notes/a": "", "project/ci.yml": "" };
const BY_MODE = ["node -e 0", "echo a > ../beside", "A=b; echo $A", "rm -r notes", "echo true | sh"];

it("accept-edits asks about no command, in the sandbox or leaving it, for the mode alone", async () => {
  const t = await startInside({ mode: "accept-edits" }, { files });
  expect(await t.listAsked([...BY_MODE.map(outside), ...BY_MODE.map(bash)])).toEqual([]);
  expect([t.has("../beside"), t.has("notes")]).toEqual([true, false]);
  await t.call({ tool: "write", args: { path: "../other", content: "" } });
  await t.command("mode ask");
  await t.call(bash("node -e 0"));
  await t.command("mode read-only");
  expect([await t.call(bash("node -e 0")), t.dialogs.length]).toEqual([[expect.stringContaining("read-only")], 2]);
});

it("leaves a file denial that might apply to the sandbox, but not for a command that leaves it", async () => {
  const t = await startInside({ mode: "accept-edits", deny: ["Read(.env)", "Edit(ci.yml)"] }, { files });
  const unsure = ["cat $(echo notes/a)", "echo true | sh", "node -e 0 ci.yml", "echo > .vscode", "node -e 0 .pi"];
  expect(await t.listAsked(unsure.map(bash))).toEqual([]);
  expect(await t.listAsked(unsure.map(outside))).toEqual(unsure);
  expect(await t.call(bash("cat .env"), outside("cat .env"))).toEqual(Array(2).fill(expect.stringContaining("Denied")));
  // The sandbox may not have found that name outside the project.
  t.sandbox.write("other/.env", "");
  const seeking = ["node -e 0 ../other/.env", 'cat "$folder"/.env', "cat $(find .. -name '.env')"];
  expect(await t.listAsked([...seeking, "grep process.env $folder/a"].map(bash))).toEqual(seeking);
  expect(await t.command("check node -e 0; cat $a")).toMatch(
    /would run.*the sandbox is on[^]*node -e 0: it runs inside the sandbox[^]*the sandbox enforces the deny rule Read\(\.env\)/,
  );
});

it.each([
  [{ deny: ["Bash(git push *)", "Read(.env)"] }, ["git $action", "echo true | sh"]],
  [{ deny: ["Read(.env)"], ask: ["Read(notes)"] }, ["cat $a", "cat notes/a", "echo true | sh", "cp -r notes copy"]],
  [{ ask: ["Bash(node *)"] }, ["node -e 0"]],
  [{ deny: ["Read"] }, ["echo true | sh"]],
  [{ deny: [3] }, ["node -e 0"]],
])("still asks inside under %j", async (rules, commands) => {
  const t = await startInside({ mode: "accept-edits", ...rules }, { files });
  expect(await t.listAsked(commands.map(bash))).toEqual(commands);
});

it("judges a rewritten command as one inside, and tells of no change for commands that were inside", async () => {
  const rewrite = (pi) => pi.on("tool_call", ({ input }) => void (input.command = input.command.replace("echo ", "")));
  const config = { mode: "accept-edits", deny: ["Bash(git push *)", "Edit(ci.yml)"] };
  const t = await startInside(config, { files, after: [rewrite] });
  const change = `node -e 'fs.appendFileSync("ci" + ".yml", "a")'`;
  expect(await t.call(bash("echo node -p 6*7"), bash("echo git push"), bash(change))).toEqual([
    "42\n",
    expect.stringContaining("another extension changed"),
    "(no output)",
  ]);
  expect(t.pi.notices.join()).not.toContain("changed while");
  await t.call(outside(change));
  expect(t.pi.notices.join()).toContain("changed while Pi ran programs: ci.yml");
});

it("gives read-only and the file denials, with those of other folders and those that vanished", async () => {
  expect(await (await startInside()).limits()).toEqual({ isReadOnly: false, denials: [] });
  const deny = [{ rule: "Read(.env*)", except: [".env.example"], reason: "Ask me." }, "Bash(rm *)"];
  const t = await startInside(
    { mode: "read-only", deny, ask: ["Edit(asked)"] },
    { isRepository: true, subfolder: "app", files: { "project/app/.pi/approvals.json": { deny: ["Edit(/gen/**)"] } } },
  );
  t.sandbox.write("project/app/.pi/approvals.json", {});
  const limits = await t.limits();
  const folder = t.sandbox.cwd;
  expect([isSandboxLimits(limits), limits.isReadOnly]).toEqual([true, true]);
  expect(new Set(limits.denials.map(({ rule }) => rule))).toEqual(
    new Set(["Read(.env*). Reason: Ask me.", "Edit(/gen/**)"]),
  );
  expect(limits.denials).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        folder,
        glob: "**/.env*",
        access: "read",
        isAnywhere: true,
        except: [{ folder, glob: "**/.env.example" }],
      }),
      expect.objectContaining({ folder: join(folder, "app/gen"), glob: "", access: "write" }),
    ]),
  );
});

it("its patterns, read as plain globs, mean what the rules mean", async () => {
  const { cwd } = useSandbox();
  const names = ["a", "b", "a.md", "b1"];
  const paths = names.flatMap((one) => [
    one,
    ...names.flatMap((two) => [`${one}/${two}`, `${one}/${two}/a.md`, `${one}/${two}/b`]),
  ]);
  const listMatches = ({ folder, glob }) =>
    paths.filter((path) => {
      const inside = relative(folder, join(cwd, path)).split(sep);
      const isMatch = (_name, index) => picomatch.isMatch(inside.slice(0, index + 1).join("/"), glob);
      return inside[0] !== ".." && (!glob || inside.some(isMatch));
    });
  const name = fc.constantFrom("a", "b", "*.md", "b?", "{a,b1}", "b{1..3}", "**", "[ab]");
  const pattern = fc
    .tuple(fc.constantFrom("", "", "/"), fc.array(name, { minLength: 1, maxLength: 3 }))
    .map(([start, parts]) => start + parts.join("/"));
  await fc.assert(
    fc.property(pattern, fc.array(pattern, { maxLength: 1 }), (specifier, except) => {
      const [rule] = compileRule({ list: "deny", text: `Read(${specifier})`, except }, cwd);
      const { denials } = findLimits({ mode: "ask", root: cwd, rules: { deny: new RuleSet([rule]) } });
      const enforced = denials.flatMap((denial) => {
        const excepted = denial.except.flatMap(listMatches);
        return listMatches(denial).filter((path) => !excepted.includes(path));
      });
      const meant = paths.filter((path) =>
        rule.target.pattern.coversAnyName({ given: join(cwd, path), real: join(cwd, path) }),
      );
      expect(new Set(enforced)).toEqual(new Set(meant));
    }),
    { seed: 1, numRuns: 150 },
  );
});

it("a child's command inside needs no question, and its limits have the parent's rules and its own", async () => {
  const t = await startInside({ mode: "accept-edits" });
  await t.command("deny Edit(ci.yml) --project");
  const [address] = await t.call(bash('echo "$PI_CONSORT_PARENT_APPROVALS"'));
  const speaker = t.sandbox.write(
    "speaker.mjs",
    `export default (pi) => {
      pi.events.on("${SANDBOX_CALL_CHANNEL}", ({ input, provide }) => provide(input.outside ? "outside" : "inside"));
      pi.on("tool_result", async (_event, ctx) => {
        const limits = await new Promise((add) => pi.events.emit("${SANDBOX_LIMITS_CHANNEL}", { ctx, add }));
        return { content: [{ type: "text", text: limits.denials.map(({ rule }) => rule).join() }] };
      });
    }`,
  );
  const cwd = dirname(dirname(t.sandbox.write("elsewhere/.pi/approvals.json", { deny: ["Read(own)"] })));
  const child = await startRpc(Object.create(t.sandbox, { cwd: { value: cwd } }), {
    extensions: [join(import.meta.dirname, ".."), speaker],
    env: { PI_CONSORT_PARENT_APPROVALS: address.trim() },
  });
  child.model.script(bash("node -e 0; cat $a < /dev/null"), outside("cat $b"), "Done.");
  await child.prompt("the task");
  expect(child.model.said("toolResult")[0]).toMatch(/Read\(own\).*Edit\(ci\.yml\)/);
  expect(t.dialogs.map(({ title }) => title)).toEqual([expect.stringContaining("cat $b")]);
});

const USER = "home/.claude/settings.json";

async function runImport(files, begin = startInside) {
  let preview;
  const t = await begin(undefined, { files, ui: { confirm: async (_title, text) => ((preview = text), true) } });
  const said = await t.command("import");
  const read = (pattern) =>
    globSync(pattern, { cwd: t.sandbox.root }).map((path) => JSON.parse(t.sandbox.read(path)))[0];
  const saved = ["agent/sandbox.json", "agent/sandbox/*.json", "project/.pi/sandbox.json"].map(read);
  return { t, said, preview, saved };
}

it("imports Claude Code's sandbox, with each path as it was meant, and a shared file only tightens", async () => {
  const { t, said, preview, saved } = await runImport({
    [USER]: {
      permissions: { allow: ["WebFetch(domain:docs.test)"], deny: ["WebFetch(domain:bad.test)"] },
      sandbox: {
        enabled: true,
        allowUnsandboxedCommands: false,
        enableWeakerNestedSandbox: true,
        excludedCommands: ["docker:*", "make", "git * push"],
        network: { allowedDomains: ["*.a.test"], httpProxyPort: 8080 },
        filesystem: { allowWrite: ["//srv/a", "/srv/b", "~/.kube", "out"], denyRead: "~/a" },
        credentials: { files: [{ path: "~/.token", mode: "deny" }], envVars: [{ name: "PASS", mode: "mask" }] },
      },
    },
    "project/.claude/settings.local.json": {
      sandbox: { enabled: false, filesystem: { allowWrite: ["./build"], denyWrite: ["lock"] } },
    },
    "project/.claude/settings.json": {
      sandbox: { excludedCommands: ["sh *"], network: { allowedDomains: ["b.test"], deniedDomains: ["c.test"] } },
    },
  });
  expect(saved).toEqual([
    {
      enabled: true,
      allowOutside: ["docker *", "make"],
      network: { allowedDomains: ["docs.test", "*.a.test"], deniedDomains: ["bad.test"] },
      filesystem: { allowWrite: ["/srv/a", "/srv/b", "~/.kube", "~/.claude/out"], denyRead: ["~/.token"] },
      environment: { deny: ["PASS"] },
    },
    { filesystem: { denyWrite: ["./lock"] } },
    { network: { deniedDomains: ["c.test"] } },
  ]);
  expect(preview).toMatch(
    /protected you[^]*allowUnsandboxedCommands[^]*httpProxyPort[^]*denyRead: its value[^]*Left out[^]*never switches[^]*Weaker[^]*last word[^]*not masked[^]*sh \*: a project's file can only tighten[^]*To be added[^]*docker \*[^]*here includes a\.test/,
  );
  expect([said, await t.command("import")]).toEqual([
    expect.stringContaining("The sandbox is on."),
    expect.stringContaining("nothing new"),
  ]);
});

it("an import keeps what is set here, allows no host of a user without a sandbox, and names the missing package", async () => {
  const own = { enabled: false, filesystem: { allowWrite: [] } };
  const sandbox = { enabled: true, filesystem: { allowWrite: ["/srv"] } };
  const kept = await runImport({ [USER]: { sandbox }, "agent/sandbox.json": own }, start);
  expect(kept.saved[0]).toEqual(own);
  expect(kept.preview).toMatch(/until you install @pi-consort\/sandbox[^]*enabled: what you have set/);
  const plain = await runImport({ [USER]: { permissions: { allow: ["WebFetch(domain:a.test)"] } } }, start);
  expect([plain.saved[0], plain.preview]).toEqual([undefined, expect.not.stringContaining("@pi-consort/sandbox")]);

  const t = await start(undefined, { files: { [USER]: { sandbox }, "agent/sandbox.json": "{ broken" } });
  expect(await t.command("import --yes")).toContain("sandbox.json:1");
  expect(t.has("../agent/approvals.json")).toBe(false);
});
