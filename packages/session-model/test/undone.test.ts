import { expect, it } from "vitest";
import { describeChangedFiles } from "../src/changes/changed-files.ts";
import { CALL_FILES_ENTRY, RESTORE_ENTRY, RESTORE_MESSAGE, RESTORED_ENTRY, TURN_FILES_ENTRY } from "../src/records.ts";
import { Transcript } from "../src/transcript.ts";

const custom = (customType: string, data: unknown): object => ({ type: "custom", customType, data });
const list = (path: string): object => ({ files: [{ path, status: "added", added: 1 }], total: 1 });

function turn(id: string, ofCall: object, summary: object = { turn: id, ...ofCall }): object[] {
  return [
    { type: "message", message: { role: "assistant", content: [{ type: "toolCall", id: "c", name: "tool" }] } },
    custom(CALL_FILES_ENTRY, { toolCallId: "c", turn: id, ...ofCall }),
    { type: "message", message: { role: "toolResult", toolCallId: "c", content: "ok" } },
    custom(TURN_FILES_ENTRY, summary),
  ];
}

/** Each call and summary, which must read the same whether the entries come one by one or all at once. */
function show(...entries: object[]): string[] {
  const items: unknown[] = [];
  const [replayed, live] = [new Transcript(), new Transcript((item, index) => (items[index ?? -1] = item))];
  replayed.read(entries);
  for (const entry of entries) live.read([entry]);
  expect(items).toEqual(replayed.items);
  return replayed.items.map((item) => {
    if (item.type !== "call") return item.type === "notice" ? item.text : "";
    return [item.outcome, ...(item.changedFiles ? describeChangedFiles(item.changedFiles) : [])].join(" | ");
  });
}

const TURNS = [...turn("one", list("a")), ...turn("two", {}, { turn: "two", ...list("b") })];
const WHOLE = ["1 line | A a +1", "Changed 1 file: a", "1 line", "Changed 1 file: b"];
const UNDONE = [
  "1 line (undone) | A a +1",
  "Undone: Changed 1 file: a",
  "1 line (undone)",
  "Undone: Changed 1 file: b",
];

it("marks a turn's calls and its summary while it is undone", () => {
  const undo = custom(RESTORED_ENTRY, { undone: ["one", "two"] });
  expect(show(...TURNS, undo)).toEqual(UNDONE);
  expect(show(...TURNS, undo, custom(RESTORED_ENTRY, { redone: ["one"] }))).toEqual([
    ...WHOLE.slice(0, 2),
    ...UNDONE.slice(2),
  ]);
  expect(show(...TURNS, custom(RESTORED_ENTRY, { undone: [3, null], redone: "one" }))).toEqual(WHOLE);
});

it("reads the undos of version 0.2.0, whose summaries name no turn", () => {
  const old = turn("one", list("a"), list("a"));
  const restore = (id: string, fields: object, done?: string): object[] => [
    custom(RESTORE_ENTRY, { id, ...fields }),
    custom(RESTORED_ENTRY, { id }),
    ...(done ? [{ type: "custom_message", customType: RESTORE_MESSAGE, content: `edit them:\n${done}` }] : []),
  ];
  const undo = (done?: string): object[] => restore("u", { kind: "undo", turn: "one" }, done);
  const redo = (done?: string): object[] => restore("r", { kind: "redo", of: "u" }, done);
  for (const entries of [undo("delete   a"), [...undo("delete   a"), ...redo()]])
    expect(show(...old, ...entries)).toEqual(UNDONE.slice(0, 2));
  const revert = restore("v", { kind: "revert", turn: "one" }, "delete   a");
  for (const entries of [undo(), undo("nothing"), revert, [...undo("delete   a"), ...redo("restore  a")]])
    expect(show(...old, ...entries)).toEqual(WHOLE.slice(0, 2));
});

it("keeps git, a group and a gap apart from Pi's files, and marks no call that has only what an undo leaves", () => {
  const groups = [{ during: "npm\ntest", ...list("mine") }];
  const gap = { label: "make", reason: "the disk is nearly full" };
  const entries = [
    ...turn("one", { git: ["switched to main"] }),
    ...turn("two", { groups, gap }, { turn: "two", git: ["pulled"], ...list("a"), groups, gaps: [gap] }),
  ];
  expect(show(...entries, custom(RESTORED_ENTRY, { undone: ["two"] }))).toEqual([
    "1 line | switched to main",
    "Switched to main",
    "1 line | changed while `npm test` ran: | A mine +1 | not recorded: the disk is nearly full",
    [
      "Undone: Pulled; changed 1 file: a",
      "1 file changed while `npm test` ran: mine",
      "Not recorded, so /undo won't cover it: `make` (the disk is nearly full)",
    ].join("\n"),
  ]);
});
