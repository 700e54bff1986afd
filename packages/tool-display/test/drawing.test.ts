import { initTheme, ToolExecutionComponent } from "@earendil-works/pi-coding-agent";
import { stripTerminalSequences, visibleWidth } from "@earendil-works/pi-tui";
import { useSandbox } from "@pi-consort/testkit";
import { startSession } from "@pi-consort/testkit/session";
import * as fc from "fast-check";
import { expect, it, vi } from "vitest";
import { compare } from "../src/diff/compare.ts";
import { selectBlocks } from "../src/diff/select.ts";
import toolDisplay from "../src/index.ts";
import { paint } from "../src/paint.ts";

const PIECES = [
  "word ",
  "x",
  "错误",
  "👩‍👩‍👧",
  "e\u0301",
  "\t",
  "\n",
  "\r",
  "\b",
  "\x1b[2J",
  "\x1b]52;c;aGk=\x07",
  "\x9b",
  "\u202e",
  '"',
  "/*",
];
const odd = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 40, size: "max" });
const said = (text, more) => ({ content: [{ type: "text", text }], isError: false, ...more });

/** Draws a call through Pi's own component, with a renderer that may not throw unseen. */
async function drawer(theme = "dark") {
  initTheme(theme);
  const { session } = await startSession(useSandbox(), { extensions: [toolDisplay], mode: "tui" });
  return ({ name, args, result, expanded = false }) => {
    const renderers = session.extensionRunner.resolveToolRenderers(name, () => undefined);
    const row = new ToolExecutionComponent(name, "id", args, {}, renderers, { requestRender() {} }, ".");
    row.setExpanded(expanded);
    if (result) row.updateResult(result);
    return row;
  };
}

const calls = fc
  .tuple(odd, odd, odd)
  .chain(([a, b, c]) =>
    fc.constantFrom(
      { name: "bash", args: { command: a }, result: said(b) },
      { name: "bash", args: { command: a }, result: said(`${b}\nCommand exited with code 1`, { isError: true }) },
      { name: "read", args: { path: `${a}.ts` }, result: said(b) },
      { name: "write", args: { path: `${a}.ts`, content: b }, result: said("") },
      { name: "write", args: { path: "a.ts", content: b } },
      { name: "edit", args: { path: "a.ts", edits: [{ oldText: a + b, newText: a + c }] } },
      { name: "edit", args: { path: "a.ts" }, result: said("", { details: { diff: compare(a + b, a + c).diff } }) },
      { name: `mcp__${c}`, args: { [a]: b }, result: said(c, { isError: true }) },
      { name: "edit", args: null, result: said(a, { details: 3 }) },
    ),
  );

it("no line is too wide, and none has a control character, whatever the text and the width", async () => {
  const draw = await drawer();
  await fc.assert(
    fc.property(calls, fc.boolean(), fc.integer({ min: 1, max: 200 }), (call, expanded, width) => {
      const lines = draw({ ...call, expanded }).render(width);
      expect(Math.max(...lines.map(visibleWidth))).toBeLessThanOrEqual(width);
      // eslint-disable-next-line no-control-regex -- only our own colours may be left
      expect(lines.join("").replace(/\x1b\[[\d;]*m/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(stripTerminalSequences(lines[1])).toMatch(/^ ?[✓✗○]/);
    }),
    { numRuns: 1500 },
  );
});

it.each(["dark", "light"])(
  "an edit with wide characters fits every width from 1 to 200 in the %s theme, and starts no timer",
  async (theme) => {
    const draw = await drawer(theme);
    const { diff } = compare("const a = 1;\n", `const a = "${"错误".repeat(60)}";\n`);
    vi.useFakeTimers();
    for (const expanded of [false, true]) {
      const row = draw({ name: "edit", args: { path: "a.ts" }, result: said("", { details: { diff } }), expanded });
      for (let width = 1; width <= 200; width++)
        expect(Math.max(...row.render(width).map(visibleWidth)), `at ${width}`).toBeLessThanOrEqual(width);
    }
    const running = draw({ name: "bash", args: { command: "sleep 30" } });
    running.markExecutionStarted();
    running.render(80);
    expect(vi.getTimerCount()).toBe(0);
    vi.useRealTimers();
  },
);

it("says what it left out, and finds the change at the end of a megabyte line", async () => {
  const draw = await drawer();
  const text = (call) => stripTerminalSequences(draw(call).render(100).join("\n"));
  const write = { name: "write", args: { path: "a.ts", content: "x\n".repeat(5000) }, result: said("") };
  expect([text(write), text({ ...write, expanded: true })]).toEqual(
    [/\+5000[^]*4,997 more lines/, /4,000 more lines not shown/].map((pattern) => expect.stringMatching(pattern)),
  );
  const long = "k=1; ".repeat(200_000);
  expect(
    text({ name: "edit", args: {}, result: said("", { details: { diff: `-1 ${long}END\n+1 ${long}FIN` } }) }),
  ).toMatch(/- ….*END *\n.*\+ ….*FIN/);
});

it("wrapping loses no character, and keeps each row within its width", async () => {
  const plain = fc.string({ unit: fc.constantFrom("a", " ", "错", "👩‍👩‍👧"), maxLength: 40, size: "max" });
  await fc.assert(
    fc.property(plain, plain, fc.integer({ min: 2, max: 30 }), (a, b, width) => {
      const rows = paint(`${a}\x1b[38;2;12;49;200m${b}\x1b[39m`, width, Infinity, {
        ranges: [[0, a.length]],
        open: "\x1b[4m",
        close: "\x1b[24m",
      });
      expect(rows.map(({ text }) => stripTerminalSequences(text)).join("")).toBe(a + b);
      for (const row of rows) expect([visibleWidth(row.text), row.width <= width]).toEqual([row.width, true]);
    }),
  );
});

it("a diff of two files has their true lines at their true numbers", async () => {
  const file = fc.array(fc.constantFrom("a", "b", "c", "", "+1 x", "..."), { maxLength: 30, size: "max" });
  await fc.assert(
    fc.property(file, file, (before, after) => {
      const { diff, added, removed } = compare(
        before.map((line) => `${line}\n`).join(""),
        after.map((line) => `${line}\n`).join(""),
      );
      const lines = selectBlocks(diff, 1000, true).flat();
      for (const { sign, number, text } of lines) expect((sign === "-" ? before : after)[number - 1]).toBe(text);
      expect([added - removed, lines.filter(({ sign }) => sign !== " ").length]).toEqual([
        after.length - before.length,
        added + removed,
      ]);
    }),
  );
});
