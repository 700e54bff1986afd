import { expect, it } from "vitest";
import { start } from "./helpers.ts";

const SERVER = `import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      const result = {
        initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
        "tools/list": { tools: [{ name: "word", inputSchema: { type: "object" } }] },
        "tools/call": { content: [{ type: "text", text: process.env.WORD }] },
      }[method] ?? {};
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
    }`;

const stdio = (sandbox, name, word) => ({
  name,
  command: process.execPath,
  args: [sandbox.write("server.mjs", SERVER)],
  env: [{ name: "WORD", value: word }],
});

it("gives Pi each of the editor's MCP servers under a name of its own, with its environment as it is", async () => {
  const { sandbox, editor, open } = await start();
  const words = { "my docs": "!echo $HOME", "my-docs": "dash", 資料: "documents", 検索: "search" };
  const { say } = await open({ mcpServers: Object.entries(words).map(([name, word]) => stdio(sandbox, name, word)) });
  editor.model.script(({ tools }) => tools.filter((tool) => tool.startsWith("mcp__")).map((tool) => ({ tool })));
  await say("go");
  expect(editor.model.said("toolResult").sort()).toEqual(Object.values(words).sort());
  expect(editor.model.last.tools).toContain("mcp__my_docs__word");
});

it("names a server that is not connected, and the cause, also after a load", async () => {
  const { sandbox, editor, open, place } = await start({ args: ["--no-extensions"] });
  const mcpServers = [stdio(sandbox, "資料", ""), { type: "http", name: "web", url: "no address", headers: [] }];
  const { say, sessionId } = await open({ mcpServers });
  await say("go");
  await editor.agent.request("session/load", { ...place, sessionId, mcpServers });
  for (const message of [
    /server 資料 is not connected[^"]*another extension has replaced it/g,
    /server web is not connected[^}]*url/g,
  ])
    await expect.poll(() => editor.raw.match(message)?.length).toBe(2);
});
