import { initTheme } from "@earendil-works/pi-coding-agent";
import { KeybindingsManager, stripTerminalSequences, TUI_KEYBINDINGS, visibleWidth } from "@earendil-works/pi-tui";
import { TypingGuard } from "@pi-consort/contracts/prompt";
import { largest } from "@pi-consort/testkit/largest";
import * as fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ApprovalComponent } from "../src/terminal/component.ts";
import { approval, validate } from "./terminal-view-fixture.ts";

initTheme("dark");

const SETTLE_MS = 700;
const [ENTER, UP, DOWN, ESCAPE, BACKSPACE, PAGE_DOWN] = ["\r", "\x1b[A", "\x1b[B", "\x1b", "\x7f", "\x1b[6~"];
const paste = (text) => `\x1b[200~${text}\x1b[201~`;
const script = (length) => Array.from({ length }, (_, index) => `echo ${index};`).join("\n");

/** A prompt on a clock that the test moves. In `play`, a number is a pause, and a frame follows each step. */
function open({ prompt = approval(), draft = "", width = 80, height = 16, keys = {}, check = validate } = {}) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const host = {
    theme: { fg: vi.fn((_colour, text) => text), bold: (text) => text },
    keybindings: new KeybindingsManager(TUI_KEYBINDINGS, keys),
    room: () => height,
    requestRender() {},
    close() {},
    fail: vi.fn(),
  };
  const editor = { getEditorText: () => draft, setEditorText: (text) => (draft = text) };
  const guard = new TypingGuard(editor, prompt, host.keybindings);
  const component = new ApprovalComponent({ prompt, validate: check }, guard, host);
  onTestFinished(() => {
    component.dispose();
    vi.restoreAllMocks();
  });
  const view = {
    component,
    host,
    width,
    lines: [],
    screen: "",
    play(...steps) {
      for (const step of steps) {
        if (typeof step === "number") now += step;
        else component.handleInput(step);
        view.lines = component.render(view.width);
        view.screen = stripTerminalSequences(view.lines.join("\n"));
      }
      return { ...component.state, draft };
    },
    click(label) {
      component.handleMouse({ type: "click", button: "left", y: view.lines.findIndex((line) => line.includes(label)) });
      return view.play(0);
    },
  };
  view.play(0);
  return view;
}

describe("keys that were meant for the editor", () => {
  it("never answer, whatever their pace", async () => {
    const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 2 });
    const key = fc.oneof(text, text.map(paste), fc.constantFrom(ENTER, ENTER, BACKSPACE, "\n", "\t", "\x1b[D", "\x17"));
    const stream = fc.array(fc.tuple(fc.nat(10_000), key), { maxLength: 20 });
    await fc.assert(
      fc.property(fc.boolean(), fc.nat(10_000), text, stream, (beganBefore, pause, first, rest) => {
        const view = open({ draft: beganBefore ? first : "" });
        if (!beganBefore) view.play(pause, first);
        expect(view.play(...rest.flat(), 10_000, ENTER).reply).toBeUndefined();
      }),
      { numRuns: 25 },
    );
  });

  it("go to the draft, and an arrow brings the cursor back", () => {
    const view = open({ draft: "also 👩‍💻" });
    view.play(BACKSPACE, "y", DOWN, 5000, ENTER, paste("a\r\nb"), ENTER);
    expect(view.screen).toContain("Press down to choose");
    expect(view.screen).not.toContain("→");
    expect(view.play(DOWN, ENTER)).toMatchObject({ draft: "also y\na\nb", reply: { value: "once" } });
  });

  it("include letters that the user has bound to the list", () => {
    const view = open({ keys: { "tui.select.down": "j", "tui.select.confirm": "ctrl+y" } });
    expect(view.play(SETTLE_MS, "j", "\x19")).toMatchObject({ draft: "j", reply: undefined });
    view.play(DOWN);
    expect(view.screen).toContain("up/down move · esc deny · ctrl+y choose");
    expect(view.play("\x19").reply).toEqual({ value: "once" });
  });
});

describe("Enter", () => {
  it("counts from the moment that the hint names it", () => {
    const view = open();
    view.play(SETTLE_MS - 1);
    expect(view.screen).not.toContain("enter");
    view.play(1);
    expect(view.screen).toContain("enter choose");
    expect(view.play(ENTER).reply).toEqual({ value: "once" });
  });

  it("does not count while it is held", () => {
    const view = open();
    expect(view.play(660, ...Array(100).fill([ENTER, 30]).flat()).reply).toBeUndefined();
    expect(view.play(SETTLE_MS, "\x1b[13;1:2u").reply).toBeUndefined();
    expect(view.play(ENTER).reply).toEqual({ value: "once" });
  });

  it("does not count just after another dialog has closed above the prompt", () => {
    const view = open();
    view.play(5000);
    view.component.focused = true;
    expect(view.play(ENTER, 100, ENTER).reply).toBeUndefined();
  });
});

it("a click waits for the first moment to pass, and Escape does not", () => {
  const view = open({ draft: "typing" });
  expect(view.click("Allow once").reply).toBeUndefined();
  view.play(SETTLE_MS);
  expect(view.click("Allow once").reply).toEqual({ value: "once" });
  expect(open().play(ESCAPE).reply).toEqual({ cancelled: true });
});

describe("a preview that is taller than the room", () => {
  it("is all shown before a command is allowed, and a held Enter stops at its end", () => {
    const view = open({ prompt: approval(script(40)) });
    view.play(SETTLE_MS);
    let shown = view.screen;
    for (let presses = 0; presses < 20; presses++) {
      expect(view.play(30, ENTER).reply).toBeUndefined();
      shown += view.screen;
    }
    for (const line of script(40).split("\n")) expect(shown).toContain(line);
    expect(view.play(SETTLE_MS, ENTER).reply).toEqual({ value: "once" });
  });

  it("is not read by pages that were never drawn, nor by a count from another width", () => {
    const view = open({ prompt: approval(script(40)) });
    for (let presses = 0; presses < 20; presses++) view.component.handleInput(PAGE_DOWN);
    view.play(SETTLE_MS);
    expect(view.screen).toContain("echo 39;");
    expect(view.click("Allow once").reply).toBeUndefined();
    expect(view.screen).toContain("echo 6;");
    view.width = 60;
    expect(view.play(0, SETTLE_MS, ENTER).viewport.top).toBe(0);
  });

  it("need not be read to deny, or to allow a diff", () => {
    expect(open({ prompt: approval(script(40)) }).play(SETTLE_MS, UP, UP, ENTER).reply).toEqual({ value: "deny" });
    expect(open({ prompt: approval(script(40), "diff") }).play(SETTLE_MS, ENTER).reply).toEqual({ value: "once" });
  });

  it("is wrapped once for a width", () => {
    const view = open({ prompt: approval("+added\n".repeat(5000), "diff") });
    view.play(PAGE_DOWN, DOWN, 100);
    expect(view.host.theme.fg.mock.calls.filter(([colour]) => colour === "toolDiffAdded")).toHaveLength(5000);
  });
});

describe("an option's input", () => {
  it("is not confirmed by a doubled Enter, and stays open on a refusal", () => {
    const view = open();
    expect(view.play(SETTLE_MS, DOWN, DOWN, ENTER, 100, ENTER).reply).toBeUndefined();
    view.play(BACKSPACE, ENTER);
    expect(view.screen).toMatch(/Rule to save: Bash\(npm publish \* +\n +✗ A rule ends with a bracket/);
    expect(view.play("x", ")", ENTER)).toMatchObject({ draft: "", reply: { text: "Bash(npm publish *x)" } });
  });

  it("wants text where that is required, and Escape goes back", () => {
    const view = open();
    view.play(SETTLE_MS, UP, ENTER, " ", ENTER);
    expect(view.screen).toContain("This can't be empty.");
    expect(view.play(ESCAPE)).toMatchObject({ editing: false, problem: undefined, reply: undefined });
  });

  it("hands on what validate throws", () => {
    const view = open({ check: () => JSON.parse("") });
    view.play(SETTLE_MS, ENTER);
    expect(view.host.fail).toHaveBeenCalledWith(expect.any(SyntaxError));
  });
});

it("spells out control characters, and marks a line that only wraps", () => {
  const { screen } = open({ prompt: approval("echo \x1b[2K\rone two three four\nls"), width: 30 });
  expect(screen).toContain("$ echo \\u001b[2K\\u000done two\n↪ three four\n  ls");
});

it("keeps within any room, with no line of the text cut short", async () => {
  const unit = fc.constantFrom(..."ab +-\n\t'\"$#&<界🙂\x1b\r\u202e", "word ", "x".repeat(30), " ".repeat(30));
  const text = fc.string({ unit, maxLength: 40 });
  const steps = fc.array(fc.oneof(fc.constantFrom(UP, DOWN, ENTER, PAGE_DOWN, SETTLE_MS), text.map(paste)));
  const size = fc.record({ width: fc.integer({ min: 10, max: 90 }), height: fc.integer({ min: 3, max: 24 }) });
  const format = fc.constantFrom("command", "diff", "text");
  await fc.assert(
    fc.property(size, format, text, text, steps, ({ width, height }, format, preview, other, steps) => {
      const prompt = { ...approval(preview, format), title: `Run ${other}`, message: other };
      const options = prompt.options.map((option) => ({ ...option, description: other }));
      const view = open({ prompt: { ...prompt, options }, width, height });
      for (const step of [SETTLE_MS, ...steps]) {
        const { viewport } = view.play(step);
        expect(view.lines.length).toBeLessThanOrEqual(height);
        expect(largest(view.lines.map(visibleWidth))).toBeLessThanOrEqual(width);
        expect(view.screen).not.toMatch(/[^\P{Cc}\n]/u);
        expect(view.lines.slice(0, viewport.height).join()).not.toContain("…");
      }
    }),
  );
});
