import * as fc from "fast-check";
import { expect, it } from "vitest";
import { cut, oneLine, plainText, quoted } from "../src/text.ts";

const PIECES = [
  "a",
  " ",
  "\n",
  "\r",
  "\x1b",
  "[",
  "]",
  "31m",
  "\x07",
  "\x9b",
  "\u202e",
  "👩‍👩‍👧",
  "e\u0301",
  "错",
  "🇵🇹",
  "\0",
];
const oddText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 30 });
const graphemes = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

it.each([
  ["\x1b[31mred\x1b[0m", "red"],
  ["\x1b]0;title\x07after", "after"],
  ["\x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\", "link"],
  ["\x1b]never closed", "never closed"],
  ["a\r\nb\rc\td\u202e\x08", "a\nb\nc\td"],
  ["👩‍👩‍👧 错误", "👩‍👩‍👧 错误"],
])("plainText makes %j into %j", (text, plain) => expect(plainText(text)).toBe(plain));

it("oneLine and quoted leave no control character, and quoted loses nothing", async () => {
  await fc.assert(
    fc.property(oddText, (text) => {
      expect(oneLine(text) + quoted(text)).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(JSON.parse(quoted(text))).toBe(text);
    }),
  );
});

it("cut stays within its limit, and keeps whole characters", async () => {
  await fc.assert(
    fc.property(oddText, fc.nat(40), (text, limit) => {
      const short = cut(text, limit);
      const kept = graphemes(text.length <= limit ? short : short.slice(0, -1));
      expect(short.length).toBeLessThanOrEqual(limit);
      expect(graphemes(text).slice(0, text.length <= limit ? undefined : kept.length)).toEqual(kept);
    }),
  );
});
