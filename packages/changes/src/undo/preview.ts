// A plan as lines of text, one for each file.
import { visibleText } from "@pi-consort/contracts/prompt";
import { count } from "@pi-consort/session-model/text";
import type { Step } from "../steps.ts";
import type { Plan } from "./plan.ts";

const MAX_LINES = 100;

function shorten(lines: string[], mostLines: number): string[] {
  const shown = lines.slice(0, mostLines).map((line) => visibleText(line).replaceAll("\n", "\\n"));
  return lines.length > mostLines ? [...shown, `and ${count(lines.length - mostLines, "more file")}`] : shown;
}

/** A renamed file has two steps, and counts once. */
export function stepsToShow(steps: readonly Step[]): Step[] {
  const oldPaths = new Set(steps.map(({ from }) => from));
  return steps.filter(({ path }) => !oldPaths.has(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function describePlan(
  { steps, conflicts, merged }: Plan,
  show: (path: string) => string,
  mostMade = MAX_LINES,
): string {
  const made = stepsToShow(steps).map(({ path, before, after, from }) => {
    const action = from ? `rename   ${show(from)} → ` : !before ? "restore  " : after ? "change   " : "delete   ";
    return `${action}${show(path)}${merged.has(path) ? " (later edits are kept)" : ""}`;
  });
  const left = conflicts.map(({ path, reason }) => `leave    ${show(path)}: it ${reason}`);
  return [...shorten(left, MAX_LINES), ...shorten(made, mostMade)].join("\n");
}
