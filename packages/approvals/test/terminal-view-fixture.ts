// A typical approval, and an extension that asks it before each bash call and blocks the call with the outcome.
import { askUser } from "@pi-consort/contracts/prompt";
import { showApproval } from "../src/terminal/index.ts";

const RULE = "Bash(npm publish *)";

export const approval = (text = "npm publish", format = "command") => ({
  kind: "approval",
  title: "Run this command?",
  message: "npm publish: no rule allows it",
  preview: { format, text },
  options: [
    { value: "once", label: "Allow once", effect: "allow" },
    { value: "session", label: "Allow for this session", description: RULE, effect: "allow" },
    {
      value: "always",
      label: "Always allow",
      description: RULE,
      effect: "allow",
      input: { label: "Rule to save", initial: RULE, required: true },
    },
    { value: "deny", label: "Deny", effect: "deny" },
    {
      value: "explain",
      label: "Deny with a message",
      effect: "deny",
      input: { label: "Message to the model", required: true },
    },
  ],
});

export const validate = ({ value, text }) =>
  value === "always" && !text.endsWith(")") ? "A rule ends with a bracket." : undefined;

export default function (pi) {
  pi.on("tool_call", async ({ input }, ctx) => {
    const prompt = approval(input.command, input.command.startsWith("@@") ? "diff" : "command");
    // F5 stands for an answer on another surface.
    const elsewhere = new AbortController();
    const stopListening = ctx.ui.onTerminalInput((data) => {
      if (data !== "\x1b[15~") return undefined;
      elsewhere.abort();
      return { consume: true };
    });
    const show = (signal) => showApproval(ctx, prompt, signal, validate);
    const { status, answer } = await askUser(pi, ctx, prompt, { show, validate, signal: elsewhere.signal });
    stopListening();
    return { block: true, reason: `Outcome: ${answer ? Object.values(answer).join(" ") : status}.` };
  });
}
