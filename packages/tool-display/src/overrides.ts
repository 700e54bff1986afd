import { isMatch } from "matcher";
import type { Settings, ToolOverride } from "./presets.ts";

/** Only `*` is special in our patterns, so the library's other marks are escaped. */
const matches = (pattern: string, name: string): boolean =>
  isMatch(name, pattern.replace(/^!|\\/g, "\\$&"), { caseSensitive: true });

/** Every pattern that matches, the later over the earlier, and the exact name over them all. */
export function overrideFor(tools: Settings["tools"], name: string): ToolOverride {
  const matching = Object.entries(tools).filter(([pattern]) => matches(pattern, name));
  matching.sort(([a], [b]) => Number(a === name) - Number(b === name));
  return Object.assign({}, ...matching.map(([, override]) => override)) as ToolOverride;
}
