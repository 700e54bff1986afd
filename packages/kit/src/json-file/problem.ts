import { count } from "@pi-consort/session-model/text";

export interface Problem {
  file: string;
  line?: number;
  /** Such as `items[2].action.type`. */
  key?: string;
  message: string;
}

const MOST_LISTED = 10;

export function formatProblems(problems: readonly Problem[]): string {
  const lines = problems
    .slice(0, MOST_LISTED)
    .map(({ file, line, key, message }) => `${file}${line ? `:${line}` : ""}: ${key ? `${key}: ` : ""}${message}`);
  if (problems.length > MOST_LISTED) lines.push(`and ${count(problems.length - MOST_LISTED, "more problem")}`);
  return lines.join("\n");
}
