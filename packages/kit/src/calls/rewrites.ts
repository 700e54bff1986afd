import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { REWRITTEN_ENTRY } from "@pi-consort/session-model/records";
import { isRecord } from "@pi-consort/session-model/record";
import type { StartListener } from "./start-listener.ts";

const WATCHED_TOOLS = ["bash", "powershell", "read", "edit", "write"];

/** Pi stores a call as the model sent it, even if a gate made it run something else. */
export function recordRewrites(pi: ExtensionAPI): StartListener {
  const sent = new Map<string, Record<string, unknown>>();
  pi.on("tool_result", ({ toolCallId, input }) => {
    const differs = ([name, value]: [string, unknown]): boolean => typeof value === "string" && input[name] !== value;
    if (Object.entries(sent.get(toolCallId) ?? {}).some(differs)) pi.appendEntry(REWRITTEN_ENTRY, { toolCallId });
  });
  pi.on("tool_execution_end", ({ toolCallId }) => void sent.delete(toolCallId));
  return (event) => {
    const args: unknown = event.args;
    // Another author's tool may tidy its own arguments.
    if (event.parentToolCallId || !isRecord(args) || !WATCHED_TOOLS.includes(event.toolName)) return;
    sent.set(event.toolCallId, { command: args.command, path: args.path });
  };
}
