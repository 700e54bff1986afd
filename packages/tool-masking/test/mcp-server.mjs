// A stdio MCP server with one tool and one resource.
import process from "node:process";
import { createInterface } from "node:readline";

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: "docs", version: "1" },
  }),
  "tools/list": () => ({
    tools: [{ name: "lookup", description: "Looks a word up.", inputSchema: { type: "object" } }],
  }),
  "resources/list": () => ({ resources: [{ uri: "docs://index", name: "index" }] }),
  "resources/templates/list": () => ({ resourceTemplates: [] }),
  "tools/call": () => ({ content: [{ type: "text", text: "looked up" }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method]?.(params) ?? {} })}\n`);
}
