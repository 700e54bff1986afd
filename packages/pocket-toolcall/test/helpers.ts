import { join } from "node:path";
import { REPO_ROOT, startRpc, useSandbox } from "@pi-consort/testkit";

export const ENTRY = join(import.meta.dirname, "../dist/extension/index.ts");
export const WORD_COUNT = join(REPO_ROOT, "examples/word-count/index.ts");

export async function linkOf(pi) {
  await pi.prompt("/pocket");
  return pi.notices.at(-1);
}

export async function serve({ sandbox = useSandbox(), extensions = [], entry = [ENTRY] } = {}) {
  const pi = await startRpc(sandbox, {
    extensions: [...entry, ...extensions],
    args: ["--session-dir", join(sandbox.root, "sessions")],
  });
  return { sandbox, pi, link: await linkOf(pi) };
}

export async function pairingLinkOf(pi) {
  await pi.prompt("/pocket control");
  return pi.notices.at(-1);
}

/** A Pi over RPC that has run `/pocket control`. Pis in one sandbox share their address. */
export async function control({ sandbox = useSandbox(), extensions = [], entry = [ENTRY], args = [], env } = {}) {
  const pi = await startRpc(sandbox, {
    extensions: [...entry, ...extensions],
    args: ["--session-dir", join(sandbox.root, "sessions"), ...args],
    env,
  });
  return { sandbox, pi, link: await pairingLinkOf(pi) };
}

/** An extension with one tool that echoes its `text`, and a module beside it. `/late` registers a second tool. */
export function echoExtension(sandbox, name, moduleBody) {
  sandbox.write(`${name}.pocket.mjs`, `export default (pocket) => { ${moduleBody} };`);
  return sandbox.write(
    `${name}.ts`,
    `const tool = (name) => ({ name, label: "", description: "", parameters: { type: "object" },
       execute: async (_id, { text = "", isError }) => ({ content: [{ type: "text", text }], isError }) });
     export default (pi) => { pi.registerTool(tool("${name}"));
       pi.registerCommand("late-${name}", { handler: async () => pi.registerTool(tool("${name}_late")) }); };`,
  );
}

export const said = (role, text) => ({ role, content: [{ type: "text", text }] });
export const called = (id, name, args, text = "ok", isError = false) => [
  { role: "assistant", content: [{ type: "toolCall", id, name, arguments: args }] },
  { role: "toolResult", toolCallId: id, content: [{ type: "text", text }], isError },
];

export const sessionLines = (messages, from = 0) =>
  messages
    .map(
      (message, index) =>
        `${JSON.stringify({ type: "message", id: `e${from + index}`, parentId: from + index ? `e${from + index - 1}` : null, message })}\n`,
    )
    .join("");

export function otherSession(sandbox, id, messages, cwd = sandbox.cwd) {
  return sandbox.write(
    `sessions/${id}.jsonl`,
    `${JSON.stringify({ type: "session", version: 3, id, cwd })}\n${sessionLines(messages)}`,
  );
}
