import { highlightCode } from "@earendil-works/pi-coding-agent";
import { lex } from "./lexer.ts";
import type { Palette } from "./palette.ts";

/** A longer line is most likely minified, where colours cost much and tell little. */
const LONGEST_LINE = 500;
const MOST_CHARACTERS = 80_000;

/** Syntax colours for plain lines, in one pass and within a budget. The rest come back as they are. */
export function highlight(lines: readonly string[], language: string | undefined, palette: Palette): readonly string[] {
  if (!language || !palette.hasColour || lines.length === 0) return lines;
  let budget = MOST_CHARACTERS;
  const chosen = lines.map((line) => (line.length <= LONGEST_LINE && (budget -= line.length) >= 0 ? line : ""));
  if (!chosen.some(Boolean)) return lines;
  const code = chosen.join("\n");
  const coloured = lex(code, language, palette) ?? highlightCode(code, language);
  return lines.map((line, index) => (chosen[index] ? (coloured[index] ?? line) : line));
}
