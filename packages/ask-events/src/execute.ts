import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AskResult } from "@pi-consort/contracts";
import { isRecord } from "@pi-consort/session-model/record";
import { readConfig } from "./config.ts";
import { askForm } from "./flow.ts";
import { formatIssues, repair } from "./repair.ts";
import { cancelledResult } from "./result.ts";
import type { AskSession } from "./session.ts";
import { resultText } from "./wording.ts";

export async function execute(
  session: AskSession,
  { toolCallId, args, signal }: { toolCallId: string; args: unknown; signal: AbortSignal | undefined },
  ctx: ExtensionContext,
): Promise<AgentToolResult<AskResult>> {
  // Again, since a tool_call handler may have changed them.
  const { form, issues } = repair(isRecord(args) && "rejected" in args ? args.rejected : args);
  if (!form) {
    const text = `Nothing was asked, because the arguments are not valid. Correct these and call again:\n${formatIssues(issues)}`;
    const details: AskResult = { ...cancelledResult({ questions: [] }), error: { kind: "invalid_input", issues } };
    return { content: [{ type: "text", text }], details, isError: true };
  }
  const timeoutMs = (readConfig(session, ctx).timeoutSeconds ?? 0) * 1000;
  const { result, drafts } = await askForm(session, ctx, {
    form,
    source: "tool",
    origin: "tool",
    toolCallId,
    signal,
    timeoutMs,
  });
  const text = resultText(form, drafts, result, "tool");
  return { content: [{ type: "text", text }], details: result, isError: result.cancelReason === "failed" };
}
