// Pi stores no entry for a retry. Before each, it takes the failed answer out of the model's context, and stores that.

export function dropsFailedAnswer(entry: Record<string, unknown>): boolean {
  return entry.type === "context_edit" && entry.replacement === null;
}
