// Each session notes here what it has changed, so that another one's long command doesn't take that for its own work.
import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Step } from "../steps.ts";
import type { Store } from "./store.ts";

export class Claims {
  private readonly store: Store;
  private readonly path: string;
  private readonly owner = randomUUID();
  private readUpTo = 0;

  constructor(store: Store) {
    this.store = store;
    this.path = join(store.folder, "claims");
  }

  add(list: string): void {
    appendFileSync(this.path, `${this.owner} ${list}\n`, { mode: 0o600 });
  }

  skipToEnd(): void {
    this.readUpTo = this.size();
  }

  /** What the other sessions have changed since the last look. */
  async takeNew(): Promise<Step[]> {
    const start = this.readUpTo;
    this.skipToEnd();
    if (this.readUpTo <= start) return [];
    const [text, file] = [Buffer.alloc(this.readUpTo - start), openSync(this.path, "r")];
    readSync(file, text, { position: start });
    closeSync(file);
    const lists = Array.from(text.toString().matchAll(/^(\S+) ([\da-f]{40})$/gm)).flatMap(([, owner, list = ""]) =>
      owner === this.owner ? [] : list,
    );
    return (await this.store.readLists(lists)).steps;
  }

  private size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }
}
