// Each of these fails when Pi changes something that it does not document.
import { join } from "node:path";
import { REPO_ROOT, startTerminal, useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import { expect, it } from "vitest";
import { RUNS_BATCH_IN_ORDER } from "../src/pi-workarounds/batch-order.ts";
import { BorderlessEditor, renderWithoutBorders } from "../src/pi-workarounds/borderless-editor.ts";

const source = (name) => JSON.stringify(join(import.meta.dirname, "../src/pi-workarounds", name));

it("one sequential tool has each call of its batch checked only after the last has ended", async () => {
  const order = [];
  const extension = (api) => {
    api.on("tool_call", ({ toolName }) => void order.push(`check ${toolName}`));
    api.on("tool_execution_end", ({ toolName }) => void order.push(`end ${toolName}`));
    for (const [name, executionMode] of [["before"], ["form", RUNS_BATCH_IN_ORDER], ["after"]]) {
      const execute = async () => ({ content: [], details: {} });
      api.registerTool({
        name,
        label: name,
        description: name,
        parameters: { type: "object" },
        executionMode,
        execute,
      });
    }
  };
  const pi = await startSession(useSandbox(), { extensions: [extension] });
  pi.model.script([{ tool: "before" }, { tool: "form" }, { tool: "after" }]);
  await pi.prompt("go");
  expect(order).toEqual(["before", "form", "after"].flatMap((name) => [`check ${name}`, `end ${name}`]));
});

it("the editor draws its text and no borders", () => {
  const editor = new BorderlessEditor({ terminal: { rows: 30 }, requestRender() {} }, { borderColor: (text) => text });
  editor.setText("one\ntwo");
  expect(renderWithoutBorders(editor, 20)).toEqual([
    { text: expect.stringContaining("one"), editorLine: 1 },
    { text: expect.stringContaining("two"), editorLine: 2 },
  ]);
});

it("a dialog gets the lines that are left beside a widget, and Pi's completions can be borrowed", async () => {
  const sandbox = useSandbox();
  sandbox.write("project/found-me.txt", "");
  const probe = sandbox.write(
    "probe.ts",
    `import { borrowAutocompleteProvider } from ${source("autocomplete-provider.ts")};
     import { linesLeftForDialog } from ${JSON.stringify(join(REPO_ROOT, "packages/kit/src/pi-workarounds/dialog-room.ts"))};
     export default (pi) => pi.registerCommand("probe", { async handler(_args, { ui }) {
       const { items } = await borrowAutocompleteProvider(ui).getSuggestions(["./fou"], 0, 5, { signal: AbortSignal.any([]), force: true });
       ui.setWidget("w", ["widget one", items[0].label]);
       await ui.custom((tui) => {
         const dialog = { invalidate() {}, render(width) {
           const length = linesLeftForDialog(dialog, tui, width, Infinity);
           return Array.from({ length }, (_, row) => "row " + (row + 1) + " of " + length);
         } };
         return dialog;
       });
     } });`,
  );
  const pi = await startTerminal(sandbox, { extensions: [probe], rows: 20 });
  pi.submit("/probe");
  await pi.see(/widget one\n.*found-me.txt\nrow 1 of (\d+)\n[^]*row \1 of \1\n/);
  // Above the widget are only the transcript's one line and a blank one.
  expect(pi.lines.findIndex((line) => line.includes("widget one"))).toBeLessThanOrEqual(2);
});
