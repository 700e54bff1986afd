import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/kit/record";
import { compareFiles, type Diff } from "./diff/compare.ts";

const OVERWRITE_ENTRY = "pi-consort-overwrite";

const MAX_FILE_BYTES = 2 * 1024 * 1024;

async function textAt(path: string): Promise<string | undefined> {
  try {
    const stats = await stat(path);
    const text = stats.isFile() && stats.size <= MAX_FILE_BYTES ? await readFile(path, "utf8") : undefined;
    return text?.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** What each write changed in a file that was there. Pi keeps no such thing, so it is stored beside the call. */
export class Overwrites {
  private readonly diffs = new Map<string, Diff>();
  private readonly running = new Set<string>();
  private readonly pi: ExtensionAPI;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  of(callId: string): Diff | undefined {
    return this.diffs.get(callId);
  }

  restore(branch: readonly SessionEntry[]): void {
    this.diffs.clear();
    for (const entry of branch) {
      if (entry.type !== "custom" || entry.customType !== OVERWRITE_ENTRY || !isRecord(entry.data)) continue;
      const { toolCallId, diff, added, removed } = entry.data;
      if (typeof toolCallId !== "string" || typeof diff !== "string") continue;
      this.diffs.set(toolCallId, { diff, added: Number(added) || 0, removed: Number(removed) || 0 });
    }
  }

  async note(callId: string, args: unknown, cwd: string): Promise<void> {
    this.diffs.delete(callId);
    if (!isRecord(args) || typeof args.path !== "string" || typeof args.content !== "string") return;
    // Another extension's write may go to another machine.
    if (this.pi.getAllTools().find(({ name }) => name === "write")?.sourceInfo.source !== "builtin") return;
    const before = await textAt(resolve(cwd, args.path.replace(/^@/, "").replace(/^~(?=$|[\\/])/, homedir)));
    if (before === undefined || args.content.length > MAX_FILE_BYTES) return;
    this.diffs.set(callId, compareFiles(before, args.content));
    this.running.add(callId);
  }

  settle(callId: string, succeeded: boolean): void {
    if (!this.running.delete(callId)) return;
    if (succeeded) this.pi.appendEntry(OVERWRITE_ENTRY, { toolCallId: callId, ...this.diffs.get(callId) });
    else this.diffs.delete(callId);
  }
}
