import { homedir } from "node:os";
import { resolve } from "node:path";
import { isRecord } from "@pi-consort/kit/record";

/** The absolute path that a call's `path` names, read as Pi's tools read it. */
export function pathOf(cwd: string, args: unknown): string | undefined {
  if (!isRecord(args) || typeof args.path !== "string") return undefined;
  return resolve(cwd, args.path.replace(/^@/, "").replace(/^~(?=$|\/)/, homedir));
}
