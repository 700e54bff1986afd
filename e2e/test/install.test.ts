import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { installTarball, REPO_ROOT, run, startRpc } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { docExample } from "@pi-consort/testkit/doc-example";
import { EXTENSIONS, installFromGit } from "@pi-consort/testkit/repository";
import { describe, expect, it } from "vitest";
import { downloadedPi, PI_VERSIONS } from "../pi-versions.ts";
import { runDocCommands } from "./doc-commands.ts";
import { converse, startConfigured, useFeatures } from "./features.ts";
import { changeSettings, install, readJson, TARBALLS, useOutside } from "./helpers.ts";

/** Only Windows has batch files, and each system has a sandbox of its own. */
const FOR_ONE_SYSTEM = process.platform === "linux" ? /^(batch-file|macos)-/ : /^(batch-file|linux|macos)-/;

describe("a tarball alone", () => {
  it.each(EXTENSIONS)("%s works with nothing beside it, and loads every one of its parts", async (name) => {
    const sandbox = useOutside();
    const { [name]: folder } = await install(sandbox, [name]);
    const world = await startConfigured(sandbox);
    await useFeatures(world, [name]);
    const imported = world.readImports();
    const parts = readdirSync(join(folder, "dist/extension")).filter((file) => /-\w{8}\.mjs$/.test(file));
    expect(parts.length).toBeGreaterThan(1);
    expect(parts.filter((file) => !imported.includes(file) && !FOR_ONE_SYSTEM.test(file))).toEqual([]);
  });

  it.each(["current", "oldest"])("acp, installed as the README says, serves the %s Pi to an editor", async (age) => {
    const sandbox = useOutside(age);
    await runDocCommands(sandbox, docExample("README.md", "npm install -g"));
    const editor = await startEditor(sandbox, { bin: join(sandbox.root, "bin/pi-consort-acp") });
    const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
    editor.model.script({ tool: "bash", args: { command: "echo hi" } }, "Done.");
    const { said, updates } = await editor.prompt(sessionId, "go");
    expect([said, JSON.stringify(updates)]).toEqual([["Done."], expect.stringContaining('"title":"bash echo hi"')]);
    // The same commands install tool-masking.
    expect((await editor.prompt(sessionId, "/toolsets list")).said).toEqual([expect.stringContaining("[x] bash")]);
  });
});

it("acp says that a Pi is too old", async () => {
  const sandbox = useOutside();
  sandbox.piCli = join(downloadedPi(PI_VERSIONS.tooOld), "node_modules/@earendil-works/pi-coding-agent/dist/cli.js");
  const { agent } = await startEditor(sandbox);
  await expect(agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] })).rejects.toThrow(
    `Pi ${PI_VERSIONS.tooOld} is too old`,
  );
});

describe("all the tarballs", () => {
  // The git install has them in order.
  it("work together in reverse, as Pi installs them one after the other", async () => {
    const [sandbox, unpacked, names] = [useOutside(), useOutside(), EXTENSIONS.toReversed()];
    for (const name of names) await installTarball(sandbox, name, TARBALLS[name]);
    await install(unpacked, names);
    // The other tests rely on unpacking to do the same, and so on npm to add no other package.
    const [byPi, byTests] = [sandbox, unpacked].map(({ agentDir }) => [
      readJson(agentDir, "settings.json"),
      readdirSync(join(agentDir, "npm/node_modules"), { recursive: true })
        .filter((path) => !path.startsWith("."))
        .sort(),
    ]);
    expect(byTests).toEqual(byPi);
    await useFeatures(await startConfigured(sandbox), names);
  });

  it("work together in order on the oldest Pi", async () => {
    const sandbox = useOutside("oldest");
    await install(sandbox, EXTENSIONS);
    await useFeatures(await startConfigured(sandbox), EXTENSIONS);
  });

  it("stay off on a Pi that is too old, and say so", async () => {
    const sandbox = useOutside();
    const folders = Object.values(await install(sandbox, EXTENSIONS));
    const unused = { baseUrl: "http://127.0.0.1:9", api: "openai-completions", apiKey: "x", models: [{ id: "one" }] };
    sandbox.write("old/models.json", { providers: { unused } });
    const oldPi = join(downloadedPi(PI_VERSIONS.tooOld), "node_modules/@earendil-works/pi-coding-agent/dist/cli.js");
    const { code, stderr } = await run(
      process.execPath,
      [oldPi, ...folders.flatMap((folder) => ["-e", folder]), "-p"],
      {
        cwd: sandbox.cwd,
        env: { ...sandbox.env, PI_CODING_AGENT_DIR: join(sandbox.root, "old") },
      },
    );
    const why = `it needs Pi ${PI_VERSIONS.oldest} or newer, and this is ${PI_VERSIONS.tooOld}. Run "pi update".`;
    expect(stderr).toBe(EXTENSIONS.map((name) => `@pi-consort/${name} is off: ${why}\n`).join(""));
    expect(code).toBe(0);
  });

  it("work beside another author's extension, which has its own copy of the libraries", async () => {
    const sandbox = useOutside();
    const notes = join(sandbox.root, "notes");
    cpSync(join(REPO_ROOT, "examples/notes"), notes, { recursive: true });
    sandbox.write("notes/package.json", docExample("docs/extending.md", "extensions"));
    await runDocCommands(sandbox, docExample("docs/extending.md", "pi install"), notes);
    await install(sandbox, EXTENSIONS);
    const world = await startConfigured(sandbox);
    const { pi } = world;
    const call = { tool: "note_add", args: { text: "Buy milk" } };
    await converse(pi, call);
    await pi.see("✓ note Buy milk");
    pi.submit("/menu");
    await pi.click("[x] Notes");
    await pi.see("[ ] Notes");
    await pi.click("Count the notes");
    await pi.see("Notes: 1. Taking more is off.");
    await converse(pi, call);
    expect(pi.model.last.tools).not.toContain("note_add");
    expect(pi.model.said("toolResult").at(-1)).toContain('the toolset "notes.write" is off');
    await useFeatures(world, ["xai-oauth"]);
  });
});

describe("the repository by its git URL", () => {
  it("works whole, from the builds that the install makes, and with one extension selected", async () => {
    const sandbox = useOutside();
    const source = await installFromGit(sandbox);
    const withAddress = (example) => example.replace("git:HOST/OWNER/pi-consort", source);
    expect(withAddress(docExample("README.md", "pi install git:"))).toBe(`pi install ${source}\n`);
    const world = await startConfigured(sandbox);
    await useFeatures(world, EXTENSIONS);
    expect(EXTENSIONS.filter((name) => !world.readImports().includes(`/${name}/prebuilt/main-`))).toEqual([]);
    await world.pi.stop();

    changeSettings(sandbox, () => JSON.parse(withAddress(docExample("README.md", "packages/tool-display"))));
    const { commands } = await (await startRpc(sandbox)).send({ type: "get_commands" });
    const ours = commands.filter(({ sourceInfo }) => sourceInfo.source === source);
    expect(ours.map(({ name }) => name)).toEqual(["tool-display"]);
    await useFeatures(await startConfigured(sandbox), ["tool-display"]);
  });

  it("works from source where npm may run no scripts", async () => {
    const sandbox = useOutside();
    await installFromGit(sandbox, { npm_config_ignore_scripts: "true" });
    const world = await startConfigured(sandbox);
    await useFeatures(world, EXTENSIONS);
    expect(world.readImports()).not.toContain("/prebuilt/");
  });
});
