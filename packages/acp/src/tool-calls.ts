import type { ToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk";
import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import { isRecord } from "@pi-consort/kit/record";
import { cut, oneLine, plainText } from "@pi-consort/kit/text";
import { textOf } from "./extension-output.ts";
import type { CallNote } from "./link.ts";
import { pathOf } from "./paths.ts";

const MOST_CHARACTERS = 100_000;
const KINDS: [RegExp, ToolKind][] = [
  [/^(read|ls)$/, "read"],
  [/^(edit|write)$/, "edit"],
  [/^(bash|powershell|codemode)$|code_execution$/, "execute"],
  [/^(grep|find)$|search/, "search"],
  [/fetch/, "fetch"],
];

export interface Call extends Partial<CallNote> {
  id: string;
  name: string;
  args: unknown;
}

export interface Result {
  content?: (TextContent | ImageContent)[];
  details?: unknown;
}

function diffsOf({ name, args, oldText }: Call, cwd: string): ToolCallContent[] {
  const path = pathOf(cwd, args);
  if (!path || !isRecord(args) || (name !== "write" && name !== "edit")) return [];
  const edits: unknown[] = name === "write" ? [{ oldText, newText: args.content }] : [args.edits ?? args].flat();
  return edits
    .filter(isRecord)
    .flatMap(({ oldText, newText }): ToolCallContent[] =>
      typeof newText === "string"
        ? [{ type: "diff", path, oldText: typeof oldText === "string" ? oldText : null, newText }]
        : [],
    );
}

function locate(cwd: string, args: unknown, line: unknown): Pick<ToolCall, "locations"> {
  const path = pathOf(cwd, args);
  const hasLine = typeof line === "number" && Number.isInteger(line) && line > 0 && line < 2 ** 32;
  return path ? { locations: [{ path, ...(hasLine && { line }) }] } : {};
}

/** Editors draw content as Markdown, so output goes in a fence that it can't close. */
export function outputOf({ content = [] }: Result): ToolCallContent[] {
  const text = plainText(cut(textOf(content), MOST_CHARACTERS)).trimEnd();
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  const words = text ? [{ type: "text" as const, text: `${fence}\n${text}\n${fence}` }] : [];
  const images = content.flatMap((block) =>
    block.type === "image" ? [{ type: block.type, data: block.data, mimeType: block.mimeType }] : [],
  );
  return [...words, ...images].map((block) => ({ type: "content", content: block }));
}

export function started(call: Call, cwd: string): ToolCall {
  return {
    toolCallId: call.id,
    title: call.title ?? oneLine(call.name),
    kind: KINDS.find(([pattern]) => pattern.test(call.name))?.[1] ?? "other",
    status: "in_progress",
    rawInput: call.args,
    content: diffsOf(call, cwd),
    ...locate(cwd, call.args, isRecord(call.args) && call.name === "read" && call.args.offset),
  };
}

export function finished(call: Call, cwd: string, result: Result, isError: boolean): ToolCallUpdate {
  const diffs = isError ? [] : diffsOf(call, cwd);
  const line = isRecord(result.details) && call.name === "edit" && result.details.firstChangedLine;
  return {
    toolCallId: call.id,
    status: isError ? "failed" : "completed",
    content: diffs.length > 0 ? diffs : outputOf(result),
    ...(line ? locate(cwd, call.args, line) : {}),
  };
}
