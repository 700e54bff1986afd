import type { Word } from "unbash";

/** A word without its quotes, or undefined where an expansion decides it only when the command runs. */
export type ShellWord = string | undefined;

const FIXED_PARTS = new Set(["Literal", "SingleQuoted", "AnsiCQuoted", "Glob"]);

export function readWord({ value, parts = [] }: Word): ShellWord {
  // The command in `<(…)` is visited on its own, and the word becomes the name of a pipe.
  if (parts.length === 1 && parts[0]?.type === "ProcessSubstitution") return "/dev/fd/63";
  const flat = parts.flatMap((part): readonly { type: string }[] =>
    part.type === "DoubleQuoted" ? part.parts : [part],
  );
  return flat.every(({ type }) => FIXED_PARTS.has(type)) ? value : undefined;
}
