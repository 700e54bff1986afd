import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packTarball, run, useSandbox } from "@pi-consort/testkit";
import { PNG } from "@pi-consort/testkit/fake-xai";
import { expect, it } from "vitest";
import { ofKind, output, session, start } from "./helpers.ts";

it("from the tarball: takes images and context, and shows calls with titles, kinds, places and diffs", async () => {
  const sandbox = useSandbox();
  const prefix = join(sandbox.root, "global");
  await run("npm", ["install", "--offline", "-g", "--prefix", prefix, await packTarball(sandbox, "acp")], {
    env: sandbox.env,
  });
  const path = sandbox.write("project/a.txt", "one\ntwo\n");
  const { editor, say } = await session({ sandbox, bin: join(prefix, "bin/pi-consort-acp") });
  editor.model.script(
    { tool: "edit", args: { path: "a.txt", edits: [{ oldText: "two", newText: "2" }] } },
    { tool: "write", args: { path: "a.txt", content: "new\n" } },
    { tool: "bash", args: { command: "printf '\\033[2J```oops'; env | grep ACP_SETUP; exit 3" } },
    "All done.",
  );
  const { stopReason, said, updates } = await say([
    { type: "text", text: "See" },
    { type: "resource", resource: { uri: "file:///b%20c.md", text: "Notes" } },
    { type: "image", mimeType: "image/png", data: PNG.toString("base64") },
  ]);
  expect([stopReason, said]).toEqual(["end_turn", ["All done."]]);
  expect(editor.model.said("user")).toEqual(['See /b c.md\n\n<file name="/b c.md">\nNotes\n</file>']);
  expect(JSON.stringify(editor.model.last)).toMatch(/^(?!.*acp:link).*"type":"image"/);
  expect(ofKind(updates, "tool_call")).toMatchObject([
    { title: "edit a.txt", kind: "edit", locations: [{ path }] },
    { title: "write a.txt" },
    { kind: "execute" },
  ]);
  expect(ofKind(updates, "tool_call_update").filter(({ _meta }) => _meta["pi-consort"].outcome)).toMatchObject([
    { status: "completed", locations: [{ path, line: 2 }], content: [{ oldText: "one\ntwo\n", newText: "one\n2\n" }] },
    { status: "completed", content: [{ type: "diff", path, oldText: "one\n2\n", newText: "new\n" }] },
    { status: "failed", content: [{ content: { text: "````\n```oops\n\nCommand exited with code 3\n````" } }] },
  ]);
  expect(ofKind(updates, "usage_update").at(-1).used).toBeGreaterThan(0);
  expect(editor.info.authMethods).toMatchObject([{ type: "terminal", args: ["--login"] }]);
});

it("streams thoughts, sets the model and thinking, runs prompts and skills, and compacts", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/prompts/greet.md", "Greet $1");
  sandbox.write("agent/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidies\n---\nTidy up.");
  sandbox.write("agent/settings.json", { compaction: { keepRecentTokens: 1 } });
  const thinker = sandbox.write(
    "thinker.ts",
    `import { fauxAssistantMessage, fauxProvider, fauxText, fauxThinking } from "@earendil-works/pi-ai";
    export default (pi) => {
      const faux = fauxProvider({ provider: "deep", models: [{ id: "thinker", reasoning: true }] });
      faux.setResponses([fauxAssistantMessage([fauxThinking("Hm."), fauxText("Yes.")]), fauxAssistantMessage("", { stopReason: "error", errorMessage: "Bad key sk-0123456789abcdefghij" })]);
      pi.registerProvider(faux.provider);
    };`,
  );
  const { editor, say, sessionId, configOptions } = await session({ sandbox, extensions: [thinker] });
  const set = (configId, value) => editor.agent.request("session/set_config_option", { sessionId, configId, value });
  await say("/greet Ada");
  await say("/skill:tidy");
  expect(editor.model.said("user")).toEqual(["Greet Ada", expect.stringContaining("Tidy up.")]);
  expect(ofKind(editor.updates, "available_commands_update")[0].availableCommands.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["compact", "greet", "skill:tidy"]),
  );
  expect((await say("/compact briefly")).said).toEqual(["The conversation is compacted."]);
  expect(configOptions[0].currentValue).toBe("scripted/one");
  await set("model", "deep/thinker");
  expect((await set("thinking", "high")).configOptions.map(({ currentValue }) => currentValue)).toEqual([
    "deep/thinker",
    "high",
  ]);
  await expect(set("model", "none")).rejects.toThrow(/not one of/);
  expect(
    ofKind((await say("think")).updates, "agent_thought_chunk")
      .map(({ content }) => content.text)
      .join(""),
  ).toBe("Hm.");
  await expect(say("again")).rejects.toThrow("Bad key [secret]");
});

it("lists sessions, replays only the current branch on load, and nothing on resume", async () => {
  const first = await session();
  const { sandbox, sessionId, place } = first;
  first.editor.model.script({ tool: "bash", args: { command: "echo hi" } }, "Kept.", "Abandoned.");
  for (const prompt of ["First question", "/show", "Second question"]) await first.say(prompt);
  await first.editor.stop();
  const file = join(sandbox.agentDir, ...globSync("**/*.jsonl", { cwd: sandbox.agentDir }));
  const stored = readFileSync(file, "utf8");
  expect(stored).not.toContain("acp:link");
  const { id } = stored
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast(({ type }) => type === "custom_message");
  const branch = { type: "custom", customType: "x", id: "abcd1234", parentId: id, timestamp: new Date().toISOString() };
  sandbox.write(file.slice(sandbox.root.length), `${stored}${JSON.stringify(branch)}\n`);

  const { editor } = await start({ sandbox });
  expect((await editor.agent.request("session/list", {})).sessions).toMatchObject([
    { sessionId, cwd: sandbox.cwd, title: "First question" },
  ]);
  await expect(editor.agent.request("session/load", { ...place, sessionId: "unknown" })).rejects.toThrow(/not found/i);
  await editor.agent.request("session/load", { ...place, sessionId });
  const replayed = () =>
    editor.frames.flatMap(
      ({ params }) =>
        params?.update.content?.text ?? (params?.update.rawInput ? params.update.title : params?.update.status) ?? [],
    );
  expect(replayed()).toEqual(["First question", "bash echo hi", "completed", "Kept.", "\n\n", output("shown")]);
  await editor.agent.request("session/resume", { ...place, sessionId });
  await editor.prompt(sessionId, "Third question");
  expect(replayed().slice(6)).toEqual(["Reply 1."]);
  expect([editor.model.said("user").at(0), editor.raw]).toEqual([
    "First question",
    expect.not.stringContaining("PRIVATE"),
  ]);
});
