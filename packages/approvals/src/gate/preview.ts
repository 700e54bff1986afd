// What the user must see of a call to decide on it.
import { relative, sep } from "node:path";
import type { ApprovalPrompt, FileChange } from "@pi-consort/contracts";
import { type FileState, readFileState } from "@pi-consort/kit/calls/file-state";
import { isInside } from "@pi-consort/kit/files/inside-folder";
import { resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { oneLine } from "@pi-consort/session-model/text";
import { isShellTool, pathArgument } from "@pi-consort/session-model/arguments";
import { compareTexts } from "@pi-consort/session-model/changes/compare";
import { findChange } from "@pi-consort/session-model/changes/of-call";
import { readReplacements, readWriteContent } from "@pi-consort/session-model/pi-workarounds/tool-arguments";
import type { Call } from "../actions/of-call.ts";

/** Undefined where the edit tool would have to guess, or refuse. */
function applyEdits(text: string, input: Call["input"]): string | undefined {
  const places = readReplacements(input).map((edit) => ({ ...edit, at: text.indexOf(edit.oldText) }));
  let [edited, copied] = ["", 0];
  for (const { at, oldText, newText } of places.sort((a, b) => a.at - b.at)) {
    if (at < copied || at !== text.lastIndexOf(oldText)) return undefined;
    edited += text.slice(copied, at) + newText;
    copied = at + oldText.length;
  }
  return edited + text.slice(copied);
}

/** The patch is never cut, since a question must leave nothing out. */
function predictChange({ toolName: name, input: args }: Call, before: FileState): FileChange | undefined {
  if (before === "absent") return findChange({ name, args });
  if (before === "uncompared") return findChange({ name, args, overwrite: before });
  const after = name === "edit" ? applyEdits(before.text, args) : readWriteContent(args);
  const overwrite = after === undefined ? undefined : compareTexts(before.text, after, Infinity);
  return findChange({ name, args, overwrite });
}

export function previewCall(call: Call, cwd: string): Pick<ApprovalPrompt, "title" | "preview"> {
  const { toolName, input } = call;
  if (isShellTool(toolName) && typeof input.command === "string")
    return { title: "Run this command?", preview: { format: "command", text: input.command } };
  const path = pathArgument(input);
  const asText = { format: "text", text: JSON.stringify(input, null, 2) } as const;
  if (path !== undefined && toolName === "read") return { title: `Read ${oneLine(path)}?` };
  if (path === undefined || (toolName !== "edit" && toolName !== "write"))
    return { title: `Call ${toolName}?`, preview: asText };
  const file = resolveToolPath(toolName, path, cwd) ?? "";
  const state = readFileState(file);
  const verb = toolName === "edit" ? "Edit" : state === "absent" ? "Create" : "Overwrite";
  const title = `${verb} ${oneLine(path)}?`;
  const change = predictChange(call, state);
  if (!change?.patch) return { title, preview: asText };
  const files = [{ ...change, path: isInside(cwd, file) ? relative(cwd, file).replaceAll(sep, "/") : file }];
  return { title, preview: { format: "diff", text: change.patch, files } };
}
