// Asks on every surface before the model runs `git push`. It matches plain text, so it is a reminder and no guard.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { askUser } from "@pi-consort/contracts/prompt";

export default function approvePush(pi: ExtensionAPI): void {
  pi.on("tool_call", async ({ toolName, toolCallId, input }, ctx) => {
    const { command } = input as { command?: string };
    if (toolName !== "bash" || !command?.includes("git push")) return undefined;
    const outcome = await askUser(pi, ctx, {
      kind: "approval",
      title: "Push to the remote?",
      preview: { format: "command", text: command },
      toolCallId,
      options: [
        { value: "allow", label: "Allow once", effect: "allow" },
        { value: "deny", label: "Deny, and say why", effect: "deny", input: { label: "Why not?" } },
      ],
    });
    if (outcome.status !== "answered") return { block: true, reason: "Nobody approved the push." };
    const { value, text = "" } = outcome.answer;
    return value === "allow" ? undefined : { block: true, reason: `The user denied the push. ${text}` };
  });
}
