// Each session notes here what it has changed. Another one then leaves that out, or takes it in if it is its child's.
import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "./store.ts";

export interface Claim {
  list: string;
  /** The calls of other Pis that its session runs under. */
  parents: string[];
}

export class Claims {
  readonly parents: readonly string[];
  private readonly path: string;
  private readonly owner = randomUUID();
  private readUpTo: number;

  constructor(store: Store, parents: readonly string[]) {
    this.parents = parents;
    this.path = join(store.folder, "claims");
    this.readUpTo = this.size();
  }

  add(list: string): void {
    appendFileSync(this.path, `${[this.owner, list, ...this.parents].join(" ")}\n`, { mode: 0o600 });
  }

  /** What the other sessions have changed since the last look. */
  takeNew(): Claim[] {
    const end = this.size();
    // Pruning starts the file anew.
    const start = end < this.readUpTo ? 0 : this.readUpTo;
    this.readUpTo = end;
    if (end === start) return [];
    const [text, file] = [Buffer.alloc(end - start), openSync(this.path, "r")];
    readSync(file, text, { position: start });
    closeSync(file);
    return Array.from(text.toString().matchAll(/^(\S+) ([\da-f]{40})(.*)$/gm)).flatMap(
      ([, owner, list = "", rest = ""]) => (owner === this.owner ? [] : { list, parents: rest.split(" ").slice(1) }),
    );
  }

  private size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }
}
