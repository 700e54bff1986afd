// Each call that is open has a file in the store. Other Pis see it, and it is left behind if Pi is killed.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../limits.ts";

const DAY_MS = 86_400_000;
/** A call's file is touched far more often than this, so the process with its id is another one by now. */
const SILENT_MS = 60_000;

export interface JournalEntry<Call> {
  id: string;
  isAlive: boolean;
  /** Its last sign of life. */
  seenAt: number;
  /** Undefined if the call has ended since, or its file was cut off. */
  read: () => Call | undefined;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A call's id begins with the id of its process. */
export class Journal<Call> {
  private readonly folder: string;

  constructor(storeFolder: string) {
    this.folder = join(storeFolder, "open-calls");
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  write(id: string, call: Call): void {
    const path = join(this.folder, id);
    writeFileSync(`${path}.draft`, JSON.stringify(call), { mode: 0o600 });
    renameSync(`${path}.draft`, path);
  }

  touch(id: string): void {
    utimesSync(join(this.folder, id), new Date(), new Date());
  }

  remove(id: string): void {
    rmSync(join(this.folder, id), { force: true });
  }

  list(): JournalEntry<Call>[] {
    return readdirSync(this.folder).flatMap((id) => {
      const path = join(this.folder, id);
      const seenAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - seenAt > LIMITS.storeDays * DAY_MS) this.remove(id);
      if (seenAt === 0 || id.endsWith(".draft")) return [];
      function read(): Call | undefined {
        try {
          return JSON.parse(readFileSync(path, "utf8")) as Call;
        } catch {
          return undefined;
        }
      }
      return { id, seenAt, isAlive: Date.now() - seenAt < SILENT_MS && isRunning(parseInt(id)), read };
    });
  }
}
