// Updating a snapshot or a fixture must not hide a break.
import type { Changes } from "./base.ts";

/** Without the types, limits and optional marks, which may widen. A reviewer sees those in the diff. */
function namesIn(surface: string): string[] {
  const lines = surface.replace(/^# types\n[^]*/m, "").match(/^[^#\n].*/gm) ?? [];
  return lines.map((line) => line.replace(/\?|, (min|max|pattern).*/g, ""));
}

export function findBreaks(changes: Changes): string[] {
  return changes.files.flatMap((file) => {
    if (file.startsWith("e2e/fixtures/")) return changes.textsOf(file)[0] ? `${file} was edited or removed.` : [];
    if (!file.endsWith("/surface.txt")) return [];
    const [before = [], after = []] = changes.textsOf(file).map(namesIn);
    return before.filter((name) => !after.includes(name)).map((name) => `${file} has lost "${name}".`);
  });
}
