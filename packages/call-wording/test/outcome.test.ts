import * as pi from "@earendil-works/pi-coding-agent";
import { useSandbox } from "@pi-consort/testkit";
import { expect, it } from "vitest";
import { createToolCallRegistry, formatDuration, outcomeOf } from "../src/index.ts";

const TOOLS = {
  read: pi.createReadTool,
  bash: pi.createBashTool,
  edit: pi.createEditTool,
  write: pi.createWriteTool,
  grep: pi.createGrepTool,
  find: pi.createFindTool,
  ls: pi.createLsTool,
};

it.each([
  ["read", { path: "a.txt" }, "3 lines"],
  ["read", { path: "big.txt" }, "2,000 lines"],
  ["read", { path: "big.txt", offset: 5, limit: 1 }, "1 line"],
  ["read", { path: "nowhere" }, expect.stringMatching(/^ENOENT.{41}…$/)],
  ["bash", { command: "seq 5000" }, "5,000 lines"],
  ["bash", { command: "true" }, "0 lines"],
  [
    "bash",
    { command: "echo ' Test Files  2 passed'; echo '  Tests  1 failed | 12 passed (13)'" },
    "12 passed, 1 failed",
  ],
  ["bash", { command: "echo Operation aborted, denied by user; exit 3" }, "exit 3"],
  ["bash", { command: "sleep 9", timeout: 0.05 }, "timed out"],
  ["edit", { path: "a.txt", edits: [{ oldText: "two", newText: "-2\n+2" }] }, "+2 −1"],
  ["write", { path: "b.txt", content: "a\nb\n" }, "+2"],
  ["grep", { pattern: "two", context: 1 }, "1 match"],
  ["grep", { pattern: "row", limit: 10 }, "10+ matches"],
  ["grep", { pattern: "absent" }, "0 matches"],
  ["find", { pattern: "*.txt" }, "2 files"],
  ["find", { pattern: "*.md" }, "0 files"],
  ["ls", {}, "2 entries"],
])("Pi's own %s with %j comes out as %j", async (name, args, text) => {
  const sandbox = useSandbox();
  sandbox.write("project/a.txt", "one:1: x\ntwo\nthree\n");
  sandbox.write("project/big.txt", "row\n".repeat(3000));
  const result = await TOOLS[name](sandbox.cwd)
    .execute("1", args)
    .catch((error) => ({ content: [{ type: "text", text: error.message }], isError: true }));
  expect(outcomeOf({ name, args }, result).text).toEqual(text);
});

it.each([
  ["Operation aborted", { status: "stopped", text: "stopped" }],
  ['Validation failed for tool "edit":\n  - edits: missing', { status: "failed", text: "invalid arguments" }],
  ["Blocked by user", { status: "stopped", text: "denied" }],
  ["\n\x1b[31mrate limited\nretry later", { status: "failed", text: "rate limited" }],
  ["oops\n\nCommand exited with code 2", { status: "failed", text: "exit 2", exitCode: 2 }],
])("the error %j is %j", (text, outcome) => {
  expect(outcomeOf({ name: "any" }, { content: [{ type: "text", text }], isError: true })).toEqual(outcome);
});

it("words durations", () => {
  expect([40, 999.7, 12_400, 125_000, 3_720_000].map(formatDuration)).toEqual([
    "40ms",
    "1.0s",
    "12s",
    "2m 5s",
    "1h 2m",
  ]);
});

it("counts the files of another author's edit tool, however it spells the path", () => {
  const calls = [{ filePath: "a" }, { file_path: "a" }, { path: "b" }].map((args) => ({ name: "edit", args }));
  expect(createToolCallRegistry().summarize(calls)).toBe("Edited 2 files");
});
