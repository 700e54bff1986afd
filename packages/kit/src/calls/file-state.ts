import { readFileSync, statSync } from "node:fs";

/** A larger file is not compared. */
export const MAX_COMPARED_BYTES = 2 * 1024 * 1024;

export type FileState = { text: string } | "absent" | "uncompared";

/** It reads at once, because Pi does not wait for the events after which a call may run. */
export function readFileState(path: string): FileState {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "absent";
    const text = stats.isFile() && stats.size <= MAX_COMPARED_BYTES ? readFileSync(path, "utf8") : undefined;
    return text === undefined || text.includes("\0") ? "uncompared" : { text };
  } catch {
    return "uncompared";
  }
}
