// In read-only, the model submits a plan. The user's approval changes the mode, and the same run goes on.
import type {
  AgentToolResult,
  BeforeAgentStartEvent,
  ExtensionAPI,
  ExtensionContext,
  ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { type ApprovalPrompt, APPROVALS_MODE_CHANGED_CHANNEL, on } from "@pi-consort/contracts";
import type { PromptOutcome } from "@pi-consort/contracts/prompt";
import { PLAN_TOOL } from "@pi-consort/session-model/plan";
import { Type } from "typebox";
import { ABORTED, MAKE_A_PLAN } from "../gate/refusals.ts";
import type { SessionMode } from "../mode.ts";
import { PLAN_ROW } from "./row.ts";

type Ask = (prompt: ApprovalPrompt, ctx: ExtensionContext) => Promise<PromptOutcome<ApprovalPrompt>>;

const PARAMETERS = Type.Object({
  plan: Type.String({ description: "Markdown, with a heading first", minLength: 1, maxLength: 100_000 }),
});

const OPTIONS: ApprovalPrompt["options"] = [
  { value: "accept-edits", label: "Approve, and accept edits", effect: "allow", remember: "session" },
  { value: "ask", label: "Approve, and ask before each change", effect: "allow" },
  { value: "comment", label: "Send back with comments", effect: "deny", input: { label: "Comments", required: true } },
  { value: "stop", label: "Not now", description: "Stay in read-only", effect: "deny" },
];

const GUIDELINES = [`${MAKE_A_PLAN} If the task needs changes, do that with ${PLAN_TOOL}.`];

const DEFINITION: Omit<ToolDefinition<typeof PARAMETERS>, "execute"> = {
  name: PLAN_TOOL,
  label: "Plan",
  description: "Show the user your plan, and wait for their answer. If they approve it, read-only mode ends.",
  promptGuidelines: GUIDELINES,
  parameters: PARAMETERS,
  exposure: "model-only",
  defaultActive: false,
  ...PLAN_ROW,
};

/** The first line is what the call's row shows. */
const toResult = (outcome: string, advice: string): AgentToolResult<undefined> => ({
  content: [{ type: "text", text: `${outcome}\n${advice}` }],
  details: undefined,
});

export class PlanTool {
  private readonly pi: ExtensionAPI;
  private readonly mode: SessionMode;
  private readonly ask: Ask;
  private canAsk = false;
  private isRegistered = false;

  constructor(pi: ExtensionAPI, mode: SessionMode, ask: Ask) {
    this.pi = pi;
    this.mode = mode;
    this.ask = ask;
    on(pi.events, APPROVALS_MODE_CHANGED_CHANNEL, () => this.offer());
    // Pi puts back the tools that the branch had, while the mode stays.
    pi.on("session_tree", () => this.offer());
  }

  /** The tool's guideline ends with the mode. A section of the prompt would last for the whole run. */
  beginRun({ systemPromptOptions }: BeforeAgentStartEvent, ctx: ExtensionContext): void {
    this.canAsk = ctx.hasUI;
    this.offer();
    if (this.mode.current !== "read-only") return;
    // Pi has gathered this run's guidelines already.
    if (this.pi.getActiveTools().includes(PLAN_TOOL)) systemPromptOptions.toolGuidelines[PLAN_TOOL] = GUIDELINES;
    else systemPromptOptions.sections.approvals = MAKE_A_PLAN;
  }

  private offer(): void {
    const { pi } = this;
    const isWanted = this.canAsk && this.mode.current === "read-only";
    if (isWanted && !this.isRegistered) {
      this.isRegistered = true;
      pi.registerTool({ ...DEFINITION, execute: (id, { plan }, _signal, _update, ctx) => this.submit(id, plan, ctx) });
    }
    if (!this.isRegistered) return;
    const active = pi.getActiveTools();
    if (active.includes(PLAN_TOOL) !== isWanted)
      pi.setActiveTools(isWanted ? [...active, PLAN_TOOL] : active.filter((name) => name !== PLAN_TOOL));
  }

  private async submit(toolCallId: string, plan: string, ctx: ExtensionContext): Promise<AgentToolResult<undefined>> {
    if (this.mode.current !== "read-only") return toResult("Not needed", "The mode is no longer read-only, so go on.");
    const preview = { format: "text", text: plan, markdown: true } as const;
    const outcome = await this.ask(
      { kind: "approval", toolCallId, title: "Approve this plan?", preview, options: OPTIONS },
      ctx,
    );
    if (outcome.status === "failed") throw outcome.error;
    if (outcome.status === "aborted" || outcome.status === "shutdown") throw new Error(ABORTED);
    const { value, text } = outcome.status === "answered" ? outcome.answer : { value: "stop", text: "" };
    if (value === "accept-edits" || value === "ask") {
      this.mode.set(value);
      return toResult(`Approved, in ${value} mode`, "The user has ended read-only mode. Implement the plan now.");
    }
    if (value === "comment")
      return toResult("Sent back with comments", `Change nothing yet. Submit a revised plan. The user says:\n${text}`);
    const advice = "The mode is still read-only. Wait for the user's next message.";
    return { ...toResult("Not approved", advice), terminate: true };
  }
}
