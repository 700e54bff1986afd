import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bash, edit, ENTRY, project, read, terminal, write } from "./helpers.ts";

it("folds only the commands that just read, and says where the whole of cut output is", async () => {
  const pi = await terminal({ sandbox: project({ "project/old.txt": "" }) });
  await pi.turn(
    [read("src/cart.ts"), bash(`cd ${pi.sandbox.cwd} && grep -c price src/*.ts | sort`)],
    bash("rm -v old.txt"),
    bash("sh build.sh 2>&1 | tail -4"),
    bash("seq 5000"),
    "Done.",
  );
  const rows = pi.rows("Done.").filter(Boolean);
  expect(rows).toEqual([
    " ▸ Read 1 file, ran 1 command",
    " ✓ bash rm -v old.txt  1 line · 0ms",
    "   │ removed 'old.txt'",
    " ✓ bash sh build.sh 2>&1 | tail -4  4 lines · 0ms",
    "   │ compiling module 30",
    expect.stringContaining("error TS2322"),
    "   │ Found 1 error.",
    " ✓ bash seq 5000  5,000 lines · 0ms",
    expect.stringMatching(/^ {3}Pi cut this output. The whole is in \S+$/),
  ]);
  expect(readFileSync(rows.at(-1).split(" ").at(-1), "utf8")).toMatch(/^1\n2\n/);
});

it.each([["fullscreen"], ["regular"]])(
  "in %s mode a running call counts its seconds, and after Esc reads as stopped, also when resumed",
  async (mode) => {
    const sandbox = project();
    const pi = await terminal({ sandbox, args: ["--tui-mode", mode] });
    pi.model.script(bash("sleep 100"));
    pi.submit("go");
    const from = pi.raw.length;
    await pi.see(/● bash sleep 100 +([2-9]|\d\d)s/);
    pi.press("escape");
    await pi.see(/■ bash sleep 100 +stopped/);
    expect(pi.raw.slice(from)).not.toContain("\x1b[3J");
    await pi.stop();
    await (await terminal({ sandbox, args: ["--continue"] })).see(/■ bash sleep 100 +stopped/);
  },
);

it("heeds NO_COLOR", async () => {
  const pi = await terminal({ env: { NO_COLOR: "1" } });
  await pi.turn(edit("src/cart.ts", "price(2)", "total(2)"), write("a.py", "import os\n"), bash("exit 1"), "Done.");
  pi.press("ctrl+o");
  await pi.see("cart4");
  const [first, last] = ["edit src/cart.ts", "bash exit 1"].map((text) =>
    pi.lines.findIndex((line) => line.includes(text)),
  );
  const coloured = pi.lines.slice(first, last + 1).filter((line, offset) =>
    Array.from(line).some((_, column) => {
      const cell = pi.xterm.buffer.active.getLine(first + offset).getCell(column);
      return !cell.isFgDefault() || !cell.isBgDefault();
    }),
  );
  expect([last - first > 8, coloured]).toEqual([true, []]);
});

describe("a provider that gives every call the same id", () => {
  it("still gets each call's own status, live and resumed", async () => {
    const sandbox = project();
    const renumber = sandbox.write(
      "renumber.mjs",
      `export default (pi) => {
        for (const event of ["message_update", "message_end"])
          pi.on(event, ({ message }) => void [message.content].flat().forEach((block) => block.type === "toolCall" && (block.id = "0")));
        pi.on("tool_call", ({ input }) => ({ block: input.command === "rm b", reason: "Denied by policy" }));
      };`,
    );
    const pi = await terminal({ sandbox, extensions: [renumber, ENTRY] });
    await pi.turn(bash("rm a"), bash("rm b"), bash("touch c"), "Done.");
    const expected = /✗ bash rm a +exit 1[^]*⊘ bash rm b +denied\n +│ Denied by policy[^]*✓ bash touch c/;
    expect(pi.screen).toMatch(expected);
    await pi.stop();
    await (await terminal({ sandbox, args: ["--continue"] })).see(expected);
  });
});

const tools = (sandbox, body = "") =>
  sandbox.write(
    "tools.mjs",
    `const tool = (name, more) => ({ name, label: "", description: "", parameters: { type: "object" },
      execute: async () => ({ content: [{ type: "text", text: "ok" }] }), ...more });
    export default (pi) => {
      pi.registerTool(tool("look", { annotations: { readOnlyHint: true } }));
      for (const name of ["drop", "named", "send"]) pi.registerTool(tool(name));
      ${body}
    };`,
  );

it("folds another author's tool only if it, its module or the user vouches for it, and no rewritten command", async () => {
  const sandbox = project({ "agent/tool-display.json": { tools: { named: { fold: true } } } });
  sandbox.write(
    "tools.pocket.mjs",
    'export default (p) => { p.toolCall({ tool: "send", label: () => "send", summary: () => ({ verb: "sent" }) }); };',
  );
  const rewriting = tools(sandbox, 'pi.on("tool_call", ({ input }) => void (input.command &&= "true"));');
  const pi = await terminal({ sandbox, extensions: [ENTRY, rewriting] });
  await pi.turn(
    [...["look", "named", "send"].map((tool) => ({ tool })), { tool: "drop", args: { table: "users" } }, bash("ls")],
    "Done.",
  );
  expect(pi.rows("Done.").filter(Boolean)).toEqual([
    " ▸ Used look, used named, sent",
    ' ✓ drop {"table":"users"}  1 line · 0ms',
    " ✓ bash ls  0 lines (rewritten) · 0ms",
  ]);
});

it("goes on when a module throws while its row is drawn", async () => {
  const sandbox = project();
  sandbox.write(
    "tools.pocket.mjs",
    'export default (p) => { p.toolCall({ tool: "send", label: (args) => args.to.name }); };',
  );
  const pi = await terminal({ sandbox, extensions: [ENTRY, tools(sandbox)] });
  await pi.turn({ tool: "send" }, "Done.");
  await pi.see(/the label of "send" failed/);
  expect([pi.screen, pi.exitCode]).toEqual([expect.stringContaining("✓ send"), undefined]);
});

it("shows a call whose answer ended in an error as stopped, with that error, live and reloaded", async () => {
  const pi = await terminal();
  pi.model.script([bash("touch a"), { error: "Bad request" }]);
  pi.submit("go");
  const row = /■ bash touch a +stopped\n +│ Bad request/;
  await pi.see(row);
  await pi.idle();
  pi.submit("/reload");
  await pi.see("Reloaded");
  await pi.see(row);
});

it("keeps regular mode's scrollback while a gate asks about a batch of long writes", async () => {
  const sandbox = project();
  const gate = tools(
    sandbox,
    'pi.on("tool_call", async ({ input }, ctx) => void (await ctx.ui.confirm("Allow " + input.path, "It is long.")));',
  );
  const pi = await terminal({
    sandbox,
    extensions: [ENTRY, gate],
    args: ["--tui-mode", "regular"],
    columns: 80,
    rows: 24,
  });
  pi.model.script(`${"line\n\n".repeat(30)}Full.`);
  pi.submit("go");
  await pi.see("Full.");
  await pi.idle();
  const from = pi.raw.length;
  pi.model.script(
    ["cart", "tax"].map((name) => write(`src/${name}.ts`, "new\n".repeat(50))),
    "Done.",
  );
  pi.submit("go");
  for (const name of ["cart", "tax"]) {
    await pi.see(`Allow src/${name}.ts`);
    pi.press("enter");
  }
  await pi.see("Done.");
  expect(pi.raw.slice(from)).not.toContain("\x1b[3J");
});
