import type { AgentToolResult, Theme, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, Text, TruncatedText } from "@earendil-works/pi-tui";
import { type AskResult, isAskResult } from "@pi-consort/contracts";
import { count, cut, oneLine, plainText } from "@pi-consort/session-model/text";
import { LIMITS, repair } from "./repair.ts";
import { RUNS_BATCH_IN_ORDER } from "./pi-workarounds/batch-order.ts";
import { TOOL_NAME } from "./session.ts";

const REASONS = { aborted: "Stopped before you answered", failed: "The form failed", no_ui: "Nobody could be asked" };
const brief = (text: string): string => oneLine(cut(text, 400));

function renderCall(args: unknown, theme: Theme): Component {
  const { title, questions = [] } = repair(args).form ?? {};
  const amount = questions.length > 1 ? theme.fg("muted", ` (${count(questions.length, "question")})`) : "";
  return new TruncatedText(
    `${theme.fg("toolTitle", theme.bold("ask"))} ${brief(title ?? questions[0]?.prompt ?? "")}${amount}`,
  );
}

function summaryOf(result: AskResult, theme: Theme): string[] {
  const { error, cancelled, cancelReason, timedOut, mode, questions, answers } = result;
  if (error) return [theme.fg("error", `Invalid questions: ${brief(error.issues.map(({ path }) => path).join(", "))}`)];
  if (timedOut) return [theme.fg("warning", "Nobody answered in time")];
  if (cancelled) return [theme.fg("warning", cancelReason ? REASONS[cancelReason] : "Cancelled")];
  const lines = questions.map(({ id, label, prompt }) => {
    // An entry that another extension wrote may lack the prompt.
    const question = cut(brief(prompt || label), 200);
    const answer = Object.hasOwn(answers, id) ? answers[id] : undefined;
    const noted = (answer?.note ?? answer?.optionNotes) ? theme.fg("muted", " (with a note)") : "";
    const text = answer ? brief(answer.labels.join(", ")) + noted : theme.fg("muted", "not answered");
    return `${theme.fg(answer ? "success" : "muted", answer ? "✓" : "·")} ${theme.fg("muted", `${question} →`)} ${text}`;
  });
  return mode === "elaborate" ? [theme.fg("warning", "You asked for more explanation"), ...lines] : lines;
}

/** Each question with its answer; expanded, what the model was told. */
function renderResult(
  { content, details }: AgentToolResult<unknown>,
  { expanded }: { expanded: boolean },
  theme: Theme,
): Component {
  if (expanded || !isAskResult(details)) {
    return new Text(
      theme.fg("toolOutput", plainText(content.map((block) => (block.type === "text" ? block.text : "")).join("\n"))),
      0,
      0,
    );
  }
  return new Text(summaryOf(details, theme).join("\n"), 0, 0);
}

const text = (description?: string) => ({ type: "string", description });

/** Only the keywords that every provider takes. The limits are checked by `repair`, which words them better. */
const parameters = {
  type: "object",
  properties: {
    title: text(),
    questions: {
      type: "array",
      items: {
        type: "object",
        properties: {
          id: text("Unique"),
          prompt: text(),
          label: text("Tab name, 1-2 words"),
          type: {
            type: "string",
            enum: ["single", "multi", "preview"],
            description: "preview: a single choice, each option with a preview",
          },
          required: { type: "boolean" },
          options: {
            type: "array",
            description: "Omit for an open question",
            items: {
              type: "object",
              properties: { value: text("Unique"), label: text(), description: text(), preview: text("Markdown") },
              required: ["value", "label"],
            },
          },
        },
        required: ["id", "prompt"],
      },
    },
  },
  required: ["questions"],
};

export const TOOL: Omit<ToolDefinition, "execute"> = {
  name: TOOL_NAME,
  label: "Ask",
  description:
    `Ask the user questions in a form and wait for the answers. Up to ${LIMITS.questions} questions, each with up to ` +
    `${LIMITS.options} options. The user can always type an answer or add notes, so offer no "Other" option.`,
  promptSnippet: "Ask the user questions in a form",
  promptGuidelines: [
    "Use ask_user when a decision is the user's to make, not for what you can look up. Put related questions in one call, and issue calls that depend on the answers only after you have them.",
  ],
  parameters: JSON.parse(JSON.stringify(parameters)) as ToolDefinition["parameters"],
  exposure: "model-only",
  executionMode: RUNS_BATCH_IN_ORDER,
  // Arguments past repair must still get by Pi's validation, so that `execute` can name every bad field.
  prepareArguments: (args) => repair(args).form ?? { questions: [], rejected: args ?? {} },
  renderCall,
  renderResult,
};
