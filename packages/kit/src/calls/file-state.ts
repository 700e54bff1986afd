import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** A larger file is not compared. */
export const MOST_COMPARED_BYTES = 2 * 1024 * 1024;

export type FileState = { text: string } | "absent" | "uncompared";

/** One name for a file however it is reached, even before it exists. */
export function followLinks(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(followLinks(dirname(path)), basename(path));
  }
}

/** It reads at once, because Pi does not wait for the events after which a call may run. */
export function readFileState(path: string): FileState {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "absent";
    const text = stats.isFile() && stats.size <= MOST_COMPARED_BYTES ? readFileSync(path, "utf8") : undefined;
    return text === undefined || text.includes("\0") ? "uncompared" : { text };
  } catch {
    return "uncompared";
  }
}
