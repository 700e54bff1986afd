// A transcript as the library gives it. The session model decides what each message adds.
import { isRecord } from "@pi-consort/session-model/record";
import { itemsOfMessage, messageOfEntry as readEntry } from "@pi-consort/session-model/messages";
import { rowOf } from "./rows.ts";
import type { Call, CallResult, Thinking } from "./types.ts";

export interface CallStep extends Call {
  type: "call";
  id: string;
  result?: CallResult;
}

export interface ThinkingStep extends Thinking {
  text: string;
}

export type Step = CallStep | ThinkingStep;

/** Anything in a transcript but a step. Each ends a run. */
export interface TextRow {
  type: "user" | "assistant" | "command" | "note" | "divider" | "error";
  text: string;
}

export interface Run {
  type: "run";
  steps: Step[];
}

export const isStep = <Part extends { type: string }>(part: Part): part is Extract<Part, { type: Step["type"] }> =>
  part.type === "call" || part.type === "thinking";

/** What one of Pi's messages adds to a transcript. Results, system prompts and hidden messages add nothing. */
export function partsOf(message: unknown): (Step | TextRow)[] {
  return itemsOfMessage(message).map((item) =>
    item.type === "call" ? { type: "call", id: item.id, name: item.name, args: item.args } : rowOf(item),
  );
}

/** The message that an entry of Pi's session file stands for, if any. */
export function messageOfEntry(entry: unknown): Record<string, unknown> | undefined {
  return readEntry(entry);
}

/** Pi's messages as rows, with each unbroken stretch of thinking and calls as one run, and each result with its call. */
export function groupTranscript(messages: Iterable<unknown>): (Run | TextRow)[] {
  const rows: (Run | TextRow)[] = [];
  const calls = new Map<unknown, CallStep>();
  for (const message of messages) {
    const call = isRecord(message) && message.role === "toolResult" ? calls.get(message.toolCallId) : undefined;
    if (call) call.result = message as CallResult;
    for (const part of partsOf(message)) {
      const last = rows.at(-1);
      if (part.type === "call") calls.set(part.id, part);
      if (!isStep(part)) rows.push(part);
      else if (last?.type === "run") last.steps.push(part);
      else rows.push({ type: "run", steps: [part] });
    }
  }
  return rows;
}
