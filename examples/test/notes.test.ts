import { join } from "node:path";
import { REPO_ROOT, runPrint, useSandbox } from "@pi-consort/testkit";
import { startEditor } from "@pi-consort/testkit/acp";
import { expect, it } from "vitest";

const extensions = [join(REPO_ROOT, "examples/notes/index.ts")];

it("the notes example works with no other extension, in an editor and in print mode", async () => {
  const sandbox = useSandbox();
  const editor = await startEditor(sandbox, { extensions });
  const { sessionId } = await editor.agent.request("session/new", { cwd: sandbox.cwd, mcpServers: [] });
  editor.model.script({ tool: "note_add", args: { text: "Buy milk" } });
  expect((await editor.prompt(sessionId, "go")).updates).toContainEqual(
    expect.objectContaining({ title: "note Buy milk" }),
  );
  expect((await editor.prompt(sessionId, "/notes")).said).toEqual([
    expect.stringContaining("Notes: 1. Taking more is on."),
  ]);
  expect((await runPrint(sandbox, ["/notes"], { extensions })).stderr).toBe("Notes: 0. Taking more is on.\n");
});
