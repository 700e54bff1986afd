import { existsSync } from "node:fs";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { ofKind, start } from "./helpers.ts";

function storeSession(sandbox, id, messages, cwd = sandbox.cwd) {
  const timestamp = new Date(1_700_000_000_000).toISOString();
  const entries = messages.map((message, at) => ({
    type: "message",
    id: `e${at}`,
    parentId: at ? `e${at - 1}` : null,
    timestamp,
    message,
  }));
  const lines = [{ type: "session", version: 3, id, cwd, timestamp }, ...entries].map(
    (entry) => `${JSON.stringify(entry)}\n`,
  );
  return sandbox.write(`sessions/${id}.jsonl`, lines.join(""));
}

it("lists sessions in pages, deletes them, and replays a ! command with its commands sent again for Zed", async () => {
  const sandbox = useSandbox();
  const messages = [
    { role: "user", content: "Hello" },
    { role: "bashExecution", command: "ls", output: "a.txt", exitCode: 0 },
  ];
  const paths = Array.from({ length: 60 }, (_, number) => storeSession(sandbox, `s${number}`, messages));
  const { editor, place } = await start({ sandbox, args: ["--session-dir", `${sandbox.root}/sessions`] });
  const list = (params) => editor.agent.request("session/list", params);
  const first = await list({});
  const second = await list({ cursor: first.nextCursor });
  expect([first.sessions.length, second.nextCursor]).toEqual([50, undefined]);
  expect(new Set([...first.sessions, ...second.sessions].map(({ sessionId }) => sessionId)).size).toBe(60);
  await expect(list({ cursor: "nonsense" })).rejects.toThrow(/cursor/);

  await editor.agent.request("session/load", { ...place, sessionId: "s0" });
  expect(ofKind(editor.updates, "tool_call")).toMatchObject([
    { title: "! ls", content: [{ content: { text: "```\na.txt\n```" } }] },
  ]);
  await expect.poll(() => ofKind(editor.updates, "available_commands_update").length).toBeGreaterThan(1);
  expect(ofKind(editor.updates, "session_info_update")).toMatchObject([{ title: "Hello" }]);

  for (const sessionId of ["s0", "s1"]) await editor.agent.request("session/delete", { sessionId });
  expect(paths.slice(0, 3).map((path) => existsSync(path))).toEqual([false, false, true]);
  await expect(editor.prompt("s0", "hi")).rejects.toThrow(/not found/i);
});

it("offers the models that the user chose in Pi's settings, and a sign-in by the older convention", async () => {
  const sandbox = useSandbox();
  sandbox.write("agent/settings.json", { enabledModels: ["scripted/one"] });
  const { editor, open } = await start({ sandbox, capabilities: { _meta: { "terminal-auth": true } } });
  expect((await open()).configOptions[0].options.map(({ value }) => value)).toEqual(["scripted/one"]);
  const { command, args } = editor.info.authMethods[0]._meta["terminal-auth"];
  expect([command, args[0], args.at(-1)]).toEqual([process.execPath, expect.stringMatching(/main\.js$/), "--login"]);
});
