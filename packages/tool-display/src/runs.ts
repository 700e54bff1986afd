import { partsOf } from "@pi-consort/pocket-toolcall";

/** Which call follows which within a run. */
export class Runs {
  private readonly following = new Map<string, string | undefined>();
  /** Some providers number each message's calls from zero, and such an id does not tell which row is meant. */
  private readonly repeated = new Set<string>();
  private last: string | undefined;

  reset(): void {
    this.following.clear();
    this.repeated.clear();
    this.last = undefined;
  }

  add(message: unknown): void {
    for (const part of partsOf(message)) {
      if (part.type === "thinking") continue;
      const id = part.type === "call" ? part.id : undefined;
      if (this.last !== undefined) this.following.set(this.last, id);
      if (id !== undefined && this.following.has(id)) this.repeated.add(id);
      if (id !== undefined) this.following.set(id, undefined);
      this.last = id;
    }
  }

  after(id: string): string | undefined {
    const next = this.following.get(id);
    return next === undefined || this.repeated.has(id) || this.repeated.has(next) ? undefined : next;
  }
}
