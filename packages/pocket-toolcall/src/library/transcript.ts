import { isRecord } from "@pi-consort/kit/record";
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

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

function blocksOf(content: unknown): Record<string, unknown>[] {
  return Array.isArray(content) ? content.filter(isRecord) : [{ type: "text", text: content }];
}

function contentText(content: unknown): string {
  return blocksOf(content)
    .map((block) => (block.type === "image" ? "[image]" : textOf(block.text)))
    .join("\n");
}

function commandText({ command, output, exitCode, cancelled }: Record<string, unknown>): string {
  const end = cancelled ? "■ stopped" : typeof exitCode === "number" && exitCode !== 0 ? `✕ exit ${exitCode}` : "";
  return [`$ ${textOf(command)}`, textOf(output).trimEnd(), end].filter(Boolean).join("\n");
}

function assistantParts({ content, stopReason, errorMessage }: Record<string, unknown>): (Step | TextRow)[] {
  const parts = blocksOf(content).flatMap((block): (Step | TextRow)[] => {
    if (block.type === "toolCall")
      return [{ type: "call", id: textOf(block.id), name: textOf(block.name), args: block.arguments }];
    const text = textOf(block.type === "thinking" ? block.thinking : block.text);
    return text.trim() === "" ? [] : [{ type: block.type === "thinking" ? "thinking" : "assistant", text }];
  });
  if (stopReason === "aborted") parts.push({ type: "error", text: "Stopped." });
  if (stopReason === "error") parts.push({ type: "error", text: textOf(errorMessage) || "The request failed." });
  return parts;
}

/** What one of Pi's messages adds to a transcript. Results, system prompts and hidden messages add nothing. */
export function partsOf(message: unknown): (Step | TextRow)[] {
  if (!isRecord(message)) return [];
  switch (message.role) {
    case "assistant":
      return assistantParts(message);
    case "user":
      return [{ type: "user", text: contentText(message.content) }];
    case "bashExecution":
      return [{ type: "command", text: commandText(message) }];
    case "custom":
      return message.display ? [{ type: "note", text: contentText(message.content) }] : [];
    case "compactionSummary":
      return [{ type: "divider", text: "The context was compacted" }];
    case "branchSummary":
      return [{ type: "divider", text: "Back from another branch" }];
    default:
      return [];
  }
}

/** The message that an entry of Pi's session file stands for, if any. */
export function messageOfEntry(entry: unknown): Record<string, unknown> | undefined {
  if (!isRecord(entry)) return undefined;
  if (entry.type === "message") return isRecord(entry.message) ? entry.message : undefined;
  if (entry.type === "custom_message") return { role: "custom", content: entry.content, display: entry.display };
  if (entry.type === "compaction") return { role: "compactionSummary" };
  return entry.type === "branch_summary" ? { role: "branchSummary" } : undefined;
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
