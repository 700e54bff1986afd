import { decodePrintableKey } from "@earendil-works/pi-tui";
import * as fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { TypingGuard } from "../src/prompt.ts";

const [ENTER, UP, DOWN, BACKSPACE] = ["\r", "\x1b[A", "\x1b[B", "\x7f"];
const DELAY_MS = 700;
const paste = (text) => `\x1b[200~${text}\x1b[201~`;

afterEach(() => vi.restoreAllMocks());

/** A guard on a clock that the test moves. In `play`, a number is a pause. It gives the keys that reached the view. */
function open({ draft = "", requested = false, takesText = false } = {}) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const listeners = new Set();
  const ui = {
    getEditorText: () => draft,
    setEditorText: (text) => (draft = text),
    onTerminalInput: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
  };
  const guard = new TypingGuard(ui, { requested });
  const playTo = (takes, steps) =>
    steps.filter((step) => (typeof step === "number" ? void (now += step) : !takes(step)));
  return {
    guard,
    ui,
    listeners,
    play: (...steps) => playTo((key) => guard.take(key, takesText), steps),
    playToEditor: (...steps) => playTo((key) => [...listeners].some((listener) => listener(key)?.consume), steps),
  };
}

it("lets no key through to a list or a form once the user is typing, whatever the pace", async () => {
  const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 2 });
  const others = [ENTER, ENTER, "\x1b[13u", "\x1b[57414u", "\x1bOM", BACKSPACE, UP, "j", "\n", "\t", "\x1b[D", "\x17"];
  const stream = fc.array(fc.tuple(fc.nat(10_000), fc.oneof(text, text.map(paste), fc.constantFrom(...others))));
  await fc.assert(
    fc.property(fc.boolean(), fc.boolean(), fc.nat(10_000), text, stream, (before, takesText, pause, first, rest) => {
      const { play } = open({ draft: before ? first : "", takesText });
      // A form that the user has had time to see takes their text as its answer.
      const start = before ? [] : [takesText ? pause % DELAY_MS : pause, first];
      expect(play(...start, ...rest.flat(), 10_000, ENTER)).toEqual([]);
    }),
  );
});

it("keeps the text, in each of the terminal's encodings, as Pi reads it", () => {
  const keys = ["\x1b[106u", "\x1b[97:65;2u", "\x1b[233;129u", "\x1b[97;1:2u", "\x1b[57400u", "\x1b[27;2;66~"];
  const { guard, play } = open({ draft: "a 👩‍💻" });
  play(BACKSPACE, ...keys, "\x1b[106;1:3u", "\x1b[97;5u", ENTER, paste("b\r\nc\x07"), "\x1b[13;2u", "d", ENTER);
  expect(guard.draft).toBe(`a ${keys.map(decodePrintableKey).join("")}\nb\nc\nd`);
  expect(guard.hint).toBe("You were typing. Press down to choose · Your draft: a jAéa1B b c d");
});

it("gives way to Down once the prompt can be noticed, and always to keys that answer nothing", () => {
  const harmless = ["\x1b", "\x1b[27u", "\x03", "\x1b[99;5u", "\x1b[6~", "\x1b[I", "\x1b[6;20;10t"];
  const { play } = open({ draft: "a" });
  expect(play(...harmless, DOWN, DELAY_MS, ENTER)).toEqual(harmless);
  expect(play(DOWN, DOWN, UP, ENTER)).toEqual([DOWN, UP, ENTER]);
  expect(play("b", ENTER)).toEqual([]);
});

it("drops an early or held Enter, and an early Up, which would bring back an earlier message", () => {
  const { play } = open();
  expect(play(DELAY_MS - 1, ...Array(50).fill([ENTER, 30]).flat(), DELAY_MS, "\x1b[13;1:2u")).toEqual([]);
  expect(play(ENTER)).toEqual([ENTER]);
  expect(open().play(UP, DELAY_MS, ENTER)).toEqual([]);
});

it("tells somebody who keeps pressing Enter to wait, until a key gets through", () => {
  const { guard, play } = open();
  expect(guard.hint).toBeUndefined();
  expect(play(500, ENTER, 500, ENTER, 500, ENTER)).toEqual([]);
  expect(guard.hint).toBe("Enter came too soon. Wait a second, then press it");
  expect([play(1000, ENTER), guard.hint]).toEqual([[ENTER], undefined]);
});

it("holds back only text from a list that the user has just asked for", () => {
  expect(open({ draft: "old", requested: true }).play(400, ENTER)).toEqual([ENTER]);
  expect(open({ requested: true }).play("j", ENTER)).toEqual([]);
  expect(open({ requested: true, takesText: true }).play("j", ENTER)).toEqual(["j", ENTER]);
});

it("drops a doubled Enter at a prompt that the user has asked for, unless the delay is off", () => {
  expect(open({ requested: true }).play(250, ENTER, 250, ENTER)).toEqual([]);
  expect(open({ requested: true }).play(250, ENTER, 400, ENTER)).toEqual([ENTER]);
  expect(open({ requested: true }).play(DOWN, UP, ENTER)).toEqual([DOWN, UP, ENTER]);
  vi.stubEnv("PI_CONSORT_PROMPT_DELAY_MS", "0");
  const { play } = open({ requested: true });
  vi.unstubAllEnvs();
  expect(play(ENTER)).toEqual([ENTER]);
});

it("keeps the draft as the view closes, and keeps a held Enter from sending it", () => {
  const { guard, ui, listeners, play, playToEditor } = open({ draft: "a" });
  play("b");
  guard.close(() => ui.setEditorText("a"));
  expect(guard.draft).toBe("ab");
  expect(playToEditor(...Array(50).fill([30, ENTER]).flat())).toEqual([]);
  expect([playToEditor(DELAY_MS, ENTER), listeners.size]).toEqual([[ENTER], 0]);
});
