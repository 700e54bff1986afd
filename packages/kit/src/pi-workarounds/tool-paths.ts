// Hooks get a path as the model wrote it. Pi's tools tidy it up later, with a function that Pi does not export.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expandPath } from "../files/path-spelling.ts";

const UNUSUAL_SPACES = /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;

/** The absolute path that Pi's tools would use, or undefined if they would refuse it. */
export function resolveToolPath(cwd: string, given: string): string | undefined {
  const path = given.replace(UNUSUAL_SPACES, " ").replace(/^@/, "");
  try {
    return resolve(cwd, path.startsWith("file://") ? fileURLToPath(path) : expandPath(path));
  } catch {
    return undefined;
  }
}
