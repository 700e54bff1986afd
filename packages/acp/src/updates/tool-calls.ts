// The session model's calls as the protocol has them.
import { resolve } from "node:path";
import type { ToolCall, ToolCallContent, ToolCallLocation, ToolCallStatus, ToolKind } from "@agentclientprotocol/sdk";
import { resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { isRecord } from "@pi-consort/kit/record";
import { cut, shortLine } from "@pi-consort/kit/text";
import { describeChangedFiles } from "@pi-consort/session-model/changes/changed-files";
import { readPatch, splitHunks } from "@pi-consort/session-model/changes/patch";
import { joinText } from "@pi-consort/session-model/content";
import type { CallItem, CallStatus, CommandItem, CutOutput, FileChange } from "@pi-consort/session-model/items";
import { describeCut, readOutput } from "@pi-consort/session-model/output";
import { fenced } from "./markdown.ts";

const MOST_CHARACTERS = 100_000;
const KINDS: [RegExp, ToolKind][] = [
  [/^(read|ls)$/, "read"],
  [/^(edit|write)$/, "edit"],
  [/^(bash|powershell|codemode)$|code_execution$/, "execute"],
  [/^(grep|find)$|search/, "search"],
  [/fetch/, "fetch"],
];
const STATUSES: Record<CallStatus, ToolCallStatus> = {
  waiting: "pending",
  running: "in_progress",
  done: "completed",
  failed: "failed",
  denied: "failed",
  stopped: "failed",
};

/** The protocol has one word for failed, denied and stopped, so the title tells a person which, and `_meta` a program. */
function describeStatus(
  title: string,
  { status, outcome }: CallItem | CommandItem,
): Pick<ToolCall, "title" | "status" | "_meta"> {
  return {
    title: status === "denied" || status === "stopped" ? `${title} (${status})` : title,
    status: STATUSES[status],
    _meta: { "pi-consort": { status, outcome } },
  };
}

export function textContent(output: string, cutOutput?: CutOutput): ToolCallContent[] {
  const text = fenced(cut(output, MOST_CHARACTERS).trimEnd() + (cutOutput ? `\n\n${describeCut(cutOutput)}` : ""));
  return text ? [{ type: "content", content: { type: "text", text } }] : [];
}

function resultContent(call: CallItem): ToolCallContent[] {
  const blocks = call.result?.content ?? [];
  const ending = call.exitCode === undefined ? "" : `\n\n${call.outcome ?? ""}`;
  return [
    ...textContent(call.cut ? readOutput(call) + ending : joinText(blocks), call.cut),
    ...blocks.flatMap((content): ToolCallContent[] => (content.type === "image" ? [{ type: "content", content }] : [])),
  ];
}

/** One diff for each hunk, since the protocol takes two texts and not a patch. */
function diffContent(path: string, { kind, patch }: FileChange): ToolCallContent[] {
  return splitHunks(patch).map(({ before, after }) => ({
    type: "diff",
    path,
    oldText: kind === "modify" ? before : null,
    newText: after,
  }));
}

function findLine({ name, args, change }: CallItem): unknown {
  if (name === "read" && isRecord(args)) return args.offset;
  if (change?.kind !== "modify" || !change.hasLineNumbers) return undefined;
  for (const line of readPatch(change.patch)) if (line && line.sign !== " ") return line.number;
  return undefined;
}

function changedFilesContent({ changedFiles }: CallItem): ToolCallContent[] {
  return changedFiles ? textContent(describeChangedFiles(changedFiles).join("\n")) : [];
}

/** A deleted file is left out, since the editor could not open it. */
function locateChangedFiles({ changedFiles }: CallItem, cwd: string): ToolCallLocation[] {
  const present = changedFiles?.files.filter(({ status }) => status !== "deleted") ?? [];
  return present.map(({ path }) => ({ path: resolve(cwd, path) }));
}

/** All that may change while a call is under way. */
export function describeProgress(call: CallItem, title: string, cwd: string): ToolCall {
  const path = call.path === undefined ? undefined : resolveToolPath(cwd, call.path);
  const diffs = path && call.change ? diffContent(path, call.change) : [];
  const line = findLine(call);
  const hasLine = typeof line === "number" && Number.isInteger(line) && line > 0 && line < 2 ** 32;
  const locations = [
    ...(path ? [{ path, ...(hasLine && { line }) }] : []),
    ...locateChangedFiles(call, cwd).filter((changed) => changed.path !== path),
  ];
  return {
    toolCallId: call.id,
    ...describeStatus(title, call),
    content: [...(diffs.length > 0 ? diffs : resultContent(call)), ...changedFilesContent(call)],
    ...(locations.length > 0 && { locations }),
  };
}

export function describeNewCall(call: CallItem, title: string, cwd: string): ToolCall {
  // Until it starts, a write can't be told from one that makes a new file.
  const known = call.status === "waiting" ? { ...call, change: undefined } : call;
  return {
    ...describeProgress(known, title, cwd),
    kind: KINDS.find(([pattern]) => pattern.test(call.name))?.[1] ?? "other",
    rawInput: call.args,
  };
}

export function describeCommand(command: CommandItem, toolCallId: string): ToolCall {
  const ending = command.status === "failed" ? `\n\n${command.outcome ?? ""}` : "";
  return {
    toolCallId,
    kind: "execute",
    ...describeStatus(`! ${shortLine(command.command, 140)}`, command),
    content: textContent(command.output.trimEnd() + ending, command.cut),
  };
}
