// A session stores only the hunks of an edit. Those and the file as it is now give the whole texts again.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { resolveToolPath } from "@pi-consort/kit/pi-workarounds/tool-paths";
import { groupByHunk, readPatch } from "@pi-consort/session-model/changes/patch";
import { isRecord } from "@pi-consort/session-model/record";
import { Transcript } from "@pi-consort/session-model/transcript";
import { toEditorForm } from "./editor-files.ts";
import { type Edit, MAX_WATCHED, readText } from "./rejections.ts";

/** Holds a `StoredEdit` that a script made, since Pi stores no result of such a call. */
export const SCRIPT_EDIT_ENTRY = "pi-consort-editor-script-edit";

interface StoredEdit extends Pick<Edit, "toolCallId" | "path"> {
  patch: string;
}

/** Lines that changed together, with the unchanged ones around them. */
interface Passage extends Pick<Edit, "before" | "after"> {
  above: string[];
  below: string[];
}

function listPassages(patch: string): Passage[] {
  return groupByHunk(readPatch(patch)).flatMap((hunk) => {
    const passages: Passage[] = [];
    let unchanged: string[] = [];
    for (const { sign, text, lacksLineFeed } of hunk) {
      const line = toEditorForm(lacksLineFeed ? text : `${text}\n`);
      if (sign === " ") {
        unchanged.push(line);
        continue;
      }
      let passage = passages.at(-1);
      if (!passage || unchanged.length > 0) {
        passage = { above: unchanged, before: "", after: "", below: [] };
        passages.push(passage);
      }
      unchanged = passage.below;
      passage[sign === "+" ? "after" : "before"] += line;
    }
    return passages;
  });
}

/** Where these whole lines start, if the text has them in exactly one place. */
function findOnce(text: string, lines: string): number | undefined {
  const [lined, wanted] = [`\n${text}`, `\n${lines}`];
  const at = lines === "" ? -1 : lined.indexOf(wanted);
  return at >= 0 && !lined.includes(wanted, at + 1) ? at : undefined;
}

/** Where a passage's old or new lines are. The user may have changed those around them, so ever fewer are asked for. */
function findByLines(text: string, { above, before, after, below }: Passage): [number, number] | undefined {
  // The shorter side may be a part of the longer one.
  const sides = [after, before].sort((a, b) => b.length - a.length);
  for (let count = above.length + below.length; count >= 0; count--) {
    for (let upper = Math.min(count, above.length); upper >= 0 && count - upper <= below.length; upper--) {
      const [head, tail] = [above.slice(above.length - upper).join(""), below.slice(0, count - upper).join("")];
      // With an empty side, the lines on one hand are there whatever has become of the passage.
      const isOneHanded = count < above.length + below.length && !(head && tail);
      for (const side of sides.filter((one) => one !== "" || !isOneHanded)) {
        const at = findOnce(text, head + side + tail);
        if (at !== undefined) return [at + head.length, at + head.length + side.length];
      }
    }
  }
  return undefined;
}

/** For a passage that the user has changed. One with no lines around it is at the file's edge. */
function findBetween(text: string, { above, below }: Passage): [number, number] | undefined {
  const [head, tail] = [above.join(""), below.join("")];
  const [at, end] = [head ? findOnce(text, head) : 0, tail ? findOnce(text, tail) : text.length];
  return at !== undefined && end !== undefined && at + head.length <= end ? [at + head.length, end] : undefined;
}

/** For lines that were deleted, where the user has changed those on one hand. */
function findGap(text: string, { above, after, below }: Passage): [number, number] | undefined {
  const head = above.join("");
  const at = findOnce(text, head);
  const gap = at === undefined ? findOnce(text, below.join("")) : at + head.length;
  return after === "" && gap !== undefined ? [gap, gap] : undefined;
}

/** The text with each passage that can be found as it was before the edit, and as it was after. */
function restoreSides(text: string, patch: string): Pick<Edit, "before" | "after"> {
  const sides = { before: "", after: "" };
  let done = 0;
  for (const passage of listPassages(patch)) {
    const [start, end] = findByLines(text, passage) ?? findGap(text, passage) ?? findBetween(text, passage) ?? [-1, -1];
    if (start < done) continue;
    for (const side of ["before", "after"] as const) sides[side] += text.slice(done, start) + passage[side];
    done = end;
  }
  return { before: sides.before + text.slice(done), after: sides.after + text.slice(done) };
}

const isStoredEdit = (data: unknown): data is StoredEdit =>
  isRecord(data) && [data.toolCallId, data.path, data.patch].every((value) => typeof value === "string");

function listStoredEdits(branch: readonly SessionEntry[], cwd: string): StoredEdit[] {
  const transcript = new Transcript();
  transcript.read(branch);
  const calls = new Map(transcript.items.flatMap((item) => (item.type === "call" ? [[item.id, item] as const] : [])));
  return branch.flatMap((entry) => {
    if (entry.type === "custom")
      return entry.customType === SCRIPT_EDIT_ENTRY && isStoredEdit(entry.data) ? entry.data : [];
    const call = entry.type === "message" && entry.message.role === "toolResult" && calls.get(entry.message.toolCallId);
    if (!call || call.status !== "done" || !call.change?.patch || call.change.uncompared) return [];
    const path = resolveToolPath(call.name, call.change.path, cwd);
    return path === undefined ? [] : { toolCallId: call.id, path, patch: call.change.patch };
  });
}

/** The edits of a branch whose places can still be found in their files, the oldest first. */
export function findStoredEdits(branch: readonly SessionEntry[], cwd: string): Edit[] {
  const edits: Edit[] = [];
  /** Each file without the edits that were found so far. */
  const texts = new Map<string, string>();
  for (const { toolCallId, path, patch } of listStoredEdits(branch, cwd).slice(-MAX_WATCHED).reverse()) {
    const { before, after } = restoreSides(texts.get(path) ?? toEditorForm(readText(path) ?? ""), patch);
    texts.set(path, before);
    if (before !== after) edits.unshift({ toolCallId, path, before, after });
  }
  return edits;
}
