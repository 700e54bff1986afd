import { expect, it } from "vitest";
import { describeChangedFiles } from "../src/changes/changed-files.ts";
import { CALL_FILES_ENTRY, TURN_FILES_ENTRY } from "../src/records.ts";
import { Transcript } from "../src/transcript.ts";

const file = (path: string, status: string, more?: object): object => ({ path, status, added: 1, ...more });
const custom = (customType: string, data: unknown): object => ({ type: "custom", customType, data });
const ofCall = (files: unknown, total?: unknown): object => custom(CALL_FILES_ENTRY, { toolCallId: "c", files, total });

/** What shows for a failed script with these entries, which must be the same live and replayed. */
function show(...entries: object[]): string[] {
  const branch = [
    { type: "message", message: { role: "assistant", content: [{ type: "toolCall", id: "c", name: "codemode" }] } },
    ...entries,
    { type: "message", message: { role: "toolResult", toolCallId: "c", content: "no", isError: true } },
  ];
  const [replayed, live] = [new Transcript(), new Transcript()];
  replayed.read(branch);
  for (const entry of branch) live.follow({ entry, ...{ type: "entry_appended" } });
  expect(live.items).toEqual(replayed.items);
  return replayed.items.flatMap((item) => {
    if (item.type === "call") return item.changedFiles ? describeChangedFiles(item.changedFiles) : [];
    return item.type === "notice" ? [item.text] : [];
  });
}

it("merges a script's entries by path", () => {
  const first = [file("twice", "modified"), file("new", "added"), file("temp", "added"), file("back", "deleted")];
  const second = [file("twice", "modified"), file("new", "modified"), file("temp", "deleted"), file("back", "added")];
  expect(show(ofCall(first, 6), ofCall(second), ofCall([file("moved", "renamed", { from: "twice" })]))).toEqual([
    "A new +2",
    "M back +2",
    "R twice → moved +3",
    "and 2 more",
  ]);
  expect(show(ofCall([file("temp", "added")]), ofCall([file("temp", "deleted")]))).toEqual([]);
});

it("leaves out what is malformed", () => {
  const junk = [null, 3, file("", "added"), file("a", "constructor"), { status: "added" }];
  expect(show(ofCall(undefined), ofCall("a"), ofCall(junk, 5), custom(TURN_FILES_ENTRY, { files: junk }))).toEqual([]);
  const odd = file("a\nb", "modified", { added: -1, removed: "2", from: 3, note: "\x1b[31mlink" });
  expect(show(ofCall([odd, ...junk], 0.5))).toEqual([String.raw`M "a\nb" link`]);
});

it("makes a notice of the turn's entry", () => {
  const turn = { files: [file("a.ts", "added")], total: 2, added: 1200, removed: null };
  expect(show(custom(TURN_FILES_ENTRY, turn))).toEqual(["Changed 2 files (+1,200 −0): a.ts and 1 more"]);
});
