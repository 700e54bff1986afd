import { count } from "@pi-consort/session-model/text";

export interface Problem {
  file: string;
  line?: number;
  /** Such as `items[2].action.type`. */
  key?: string;
  message: string;
}

const MAX_LISTED = 10;

export function formatProblems(problems: readonly Problem[]): string {
  const lines = problems
    .slice(0, MAX_LISTED)
    .map(({ file, line, key, message }) => `${file}${line ? `:${line}` : ""}: ${key ? `${key}: ` : ""}${message}`);
  if (problems.length > MAX_LISTED) lines.push(`and ${count(problems.length - MAX_LISTED, "more problem")}`);
  return lines.join("\n");
}
