import type { Theme, ThemeColor } from "@earendil-works/pi-coding-agent";
import { mixColors, rgbColor } from "@earendil-works/pi-tui";

export type Ink = (text: string) => string;

interface Side {
  ink: Ink;
  /** Codes that start the line's background, and a changed word's. */
  line: string;
  word: string;
}

export interface Palette {
  hasColour: boolean;
  ink: Record<"title" | "subject" | "output" | "quiet" | "good" | "bad" | "busy", Ink>;
  syntax: Record<"comment" | "string" | "number" | "keyword" | "call" | "type", Ink>;
  added: Side;
  removed: Side;
}

const TINTS = { dark: { toolDiffAdded: 22, toolDiffRemoved: 52 }, light: { toolDiffAdded: 194, toolDiffRemoved: 224 } };

const cache = new WeakMap<object, Palette>();

function create(theme: Theme): Palette {
  const hasColour = !process.env.NO_COLOR;
  const inkOf = (color: ThemeColor, bold = false): Ink => {
    const sample = bold ? theme.bold("\0") : "\0";
    const [open = "", close = ""] = (hasColour ? theme.fg(color, sample) : sample).split("\0");
    return (text) => (text ? open + text + close : "");
  };
  const base = theme.appearance === "light" ? rgbColor(255, 255, 255) : rgbColor(22, 22, 26);
  const sideOf = (color: "toolDiffAdded" | "toolDiffRemoved"): Side => {
    if (!hasColour) return { ink: inkOf(color), line: "", word: "" };
    const wash = (amount: number): string =>
      theme.style("\0", { bg: mixColors(base, theme.colors[color], amount, "srgb") }).split("\0")[0] ?? "";
    // Of 256 colours, the nearest to a faint red or green is a grey.
    if (theme.getColorMode() !== "truecolor") {
      const tint = TINTS[theme.appearance === "light" ? "light" : "dark"][color];
      return { ink: inkOf(color), line: "", word: `\x1b[48;5;${tint}m` };
    }
    return { ink: inkOf(color), line: wash(0.12), word: wash(0.28) };
  };
  return {
    hasColour,
    ink: {
      title: inkOf("toolTitle", true),
      subject: inkOf("accent"),
      output: inkOf("toolOutput"),
      quiet: inkOf("muted"),
      good: inkOf("success"),
      bad: inkOf("error"),
      busy: inkOf("warning"),
    },
    syntax: {
      comment: inkOf("syntaxComment"),
      string: inkOf("syntaxString"),
      number: inkOf("syntaxNumber"),
      keyword: inkOf("syntaxKeyword"),
      call: inkOf("syntaxFunction"),
      type: inkOf("syntaxType"),
    },
    added: sideOf("toolDiffAdded"),
    removed: sideOf("toolDiffRemoved"),
  };
}

/** By the theme's colours, because Pi's `theme` stays the same object when the user switches. */
export function paletteOf(theme: Theme): Palette {
  const { colors } = theme;
  const palette = cache.get(colors) ?? create(theme);
  cache.set(colors, palette);
  return palette;
}
