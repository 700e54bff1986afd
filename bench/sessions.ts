import type { Sandbox } from "@pi-consort/testkit/sandbox";

const COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const ANSWER = {
  role: "assistant",
  api: "faux",
  provider: "scripted",
  model: "one",
  usage: { ...COST, totalTokens: 0, cost: { ...COST, total: 0 } },
};

/** Writes a session of `read` calls, alone in its folder, and returns its path. */
export function writeSession(sandbox: Sandbox, calls: number, callsPerTurn: number): string {
  const messages: object[] = [];
  for (let call = 0; call < calls; call++) {
    const id = `call-${call}`;
    if (call % callsPerTurn === 0) messages.push({ role: "user", content: `Look at part ${call}, please.` });
    messages.push(
      {
        ...ANSWER,
        stopReason: "toolUse",
        content: [{ type: "toolCall", id, name: "read", arguments: { path: `src/file${call}.ts` } }],
      },
      {
        role: "toolResult",
        toolCallId: id,
        toolName: "read",
        isError: false,
        content: [{ type: "text", text: "const a = 1;\n".repeat(30) }],
      },
    );
    if ((call + 1) % callsPerTurn === 0)
      messages.push({ ...ANSWER, stopReason: "stop", content: [{ type: "text", text: "It looks **fine**." }] });
  }
  const timestamp = new Date().toISOString();
  const name = `${calls}-${callsPerTurn}`;
  const entries = messages.map((message, index) => ({
    type: "message",
    id: `e${index}`,
    parentId: index > 0 ? `e${index - 1}` : null,
    timestamp,
    message: { ...message, timestamp: index },
  }));
  const header = { type: "session", version: 3, id: name, timestamp, cwd: sandbox.cwd };
  return sandbox.write(
    `${name}/session.jsonl`,
    [header, ...entries].map((entry) => `${JSON.stringify(entry)}\n`).join(""),
  );
}
