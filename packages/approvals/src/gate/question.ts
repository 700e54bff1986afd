// The question about one call, and what its answers stand for.
import { createHash } from "node:crypto";
import type { ApprovalOption, ApprovalPrompt } from "@pi-consort/contracts";
import { shortLine } from "@pi-consort/session-model/text";
import { isShellTool } from "@pi-consort/session-model/arguments";
import type { Call } from "../actions/of-call.ts";
import type { Decision, Policy } from "../policy/decide.ts";
import { explainVerdict } from "../policy/explain.ts";
import { proposeRules } from "../policy/propose.ts";
import type { Grant } from "../store/grants.ts";
import type { Snapshot } from "../store/index.ts";
import { previewCall } from "./preview.ts";

export type Choice = "once" | "session" | "always" | "deny" | "deny-with-message";

export interface Question {
  prompt: ApprovalPrompt;
  /** What "Allow for this session" allows. */
  grants: Grant[];
}

/** For a call that no rule can stand for: the same command, the same file, or the same arguments. */
export function grantForCall({ toolName, input }: Call, { findings }: Decision): Grant {
  const { action } = findings[0] ?? {};
  const file = action?.kind === "file" ? action.files?.[0] : undefined;
  const isCommand = isShellTool(toolName);
  const subject =
    file && action?.kind === "file" ? [action.access, file.real] : [toolName, isCommand ? input.command : input];
  const key = createHash("sha256").update(JSON.stringify(subject)).digest("hex");
  return {
    kind: "call",
    key,
    label: shortLine(file ? subject.join(" ") : isCommand ? String(input.command) : toolName, 80),
  };
}

export function buildQuestion(
  call: Call & { toolCallId: string },
  decision: Decision,
  policy: Snapshot & Policy,
): Question {
  const proposed = proposeRules(call, decision, policy, policy.allowed).map(({ text }) => text);
  const rules = proposed.join(", ");
  const isFile = decision.findings[0]?.action.kind === "file";
  const same = isFile ? "this file" : isShellTool(call.toolName) ? "this very command" : "these very arguments";
  const always = { label: "Rule to save", initial: rules, required: true };
  const options: (ApprovalOption & { value: Choice })[] = [
    { value: "once", label: "Allow once", effect: "allow" },
    {
      value: "session",
      label: "Allow for this session",
      description: rules || same,
      effect: "allow",
      remember: "session",
    },
    { value: "always", label: "Always allow", description: rules, effect: "allow", remember: "always", input: always },
    { value: "deny", label: "Deny", effect: "deny" },
    {
      value: "deny-with-message",
      label: "Deny with a message",
      effect: "deny",
      input: { label: "Message to the model", required: true },
    },
  ];
  return {
    prompt: {
      kind: "approval",
      toolCallId: call.toolCallId,
      ...previewCall(call, policy.cwd),
      message: explainVerdict(decision, policy),
      options: options.filter(({ value }) => value !== "always" || rules),
    },
    grants: rules ? proposed.map((text) => ({ kind: "rule", key: text, label: text })) : [grantForCall(call, decision)],
  };
}
