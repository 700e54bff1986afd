import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { LIMITS } from "./limits.ts";
import { RUNS_BATCH_IN_ORDER } from "./pi-workarounds/batch-order.ts";
import { repair } from "./repair.ts";
import { TOOL_NAME } from "./session.ts";
import { renderCall, renderResult } from "./transcript.ts";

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
