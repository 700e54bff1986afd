// What the user must see of a call to decide on it.
import type { ApprovalPrompt } from "@pi-consort/contracts";
import { readFileState } from "@pi-consort/kit/calls/file-state";
import { resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { oneLine } from "@pi-consort/session-model/text";
import { isShellTool, pathArgument } from "@pi-consort/session-model/arguments";
import { compareTexts } from "@pi-consort/session-model/changes/compare";
import { findChange } from "@pi-consort/session-model/changes/of-call";
import { countChanges } from "@pi-consort/session-model/changes/patch";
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

function findDiff({ toolName, input }: Call, before: string | undefined): string | undefined {
  const after =
    before === undefined ? undefined : toolName === "edit" ? applyEdits(before, input) : readWriteContent(input);
  const compared = before === undefined || after === undefined ? undefined : compareTexts(before, after);
  // A patch is cut off at some size, and a question must not leave anything out.
  return [compared, findChange({ name: toolName, args: input })].find(
    (change) => change?.patch && countChanges(change.patch).added === change.added,
  )?.patch;
}

export function describeCall(call: Call, cwd: string): Pick<ApprovalPrompt, "title" | "preview"> {
  const { toolName, input } = call;
  if (isShellTool(toolName) && typeof input.command === "string")
    return { title: "Run this command?", preview: { format: "command", text: input.command } };
  const path = pathArgument(input);
  const asText = { format: "text", text: JSON.stringify(input, null, 2) } as const;
  if (path !== undefined && toolName === "read") return { title: `Read ${oneLine(path)}?` };
  if (path === undefined || (toolName !== "edit" && toolName !== "write"))
    return { title: `Call ${toolName}?`, preview: asText };
  const state = readFileState(resolveToolPath(toolName, path, cwd) ?? "");
  const diff = findDiff(call, typeof state === "string" ? undefined : state.text);
  const verb = toolName === "edit" ? "Edit" : state === "absent" ? "Create" : "Overwrite";
  return { title: `${verb} ${oneLine(path)}?`, preview: diff ? { format: "diff", text: diff } : asText };
}
