import { targetOf, TOOL_NAMES } from "../tools/definitions.ts";

const switches = ["enable", "disable"].flatMap((verb) => TOOL_NAMES.map((name) => `${verb} ${targetOf(name)}`));
export const TOOLS_ARGUMENTS = ["status", ...switches, "videos", "check"];
export const USAGE_ARGUMENTS = ["csv", "status on", "status off"];

/** Offers first words until one is typed, and then what may follow it. */
export function completeFrom(lines: string[]): (typed: string) => { value: string; label: string }[] {
  return (typed) => {
    const offered = typed.includes(" ") ? lines : [...new Set(lines.map((line) => line.replace(/ .*/, " ")))];
    const matching = offered.filter((line) => line.startsWith(typed) && line !== typed);
    return matching.map((value) => ({ value, label: value.trim().replace(/.* /, "") }));
  };
}
