// What outlasts a reload. The browser stores it at once, so a reload can't overtake it.
import { useLayoutEffect, useReducer } from "preact/hooks";

/** `crypto.randomUUID` is missing over plain HTTP. */
export const createId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Values of one kind, each under a key of its own, so that two tabs never overwrite each other's. */
export class Stored<Value> {
  private readonly prefix: string;
  /** By name, since a browser that refuses storage throws as soon as it is read. */
  private readonly area: "localStorage" | "sessionStorage";
  private readonly listeners = new Set<() => void>();
  /** What the browser had no room or no permission for. It lasts as long as the page. */
  private readonly unsaved = new Map<string, Value>();

  /** Every tab sees the same values, unless they are `ofTab`. */
  constructor(kind: string, { ofTab = false } = {}) {
    this.area = ofTab ? "sessionStorage" : "localStorage";
    this.prefix = `pocket:${kind}:`;
    addEventListener("storage", ({ key }) => (key ?? this.prefix).startsWith(this.prefix) && this.announce());
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  get(id: string): Value | undefined {
    if (this.unsaved.has(id)) return this.unsaved.get(id);
    try {
      return (JSON.parse(window[this.area].getItem(this.prefix + id) ?? "null") as Value | null) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Undefined removes the value. */
  set(id: string, value: Value | undefined): void {
    this.unsaved.delete(id);
    try {
      if (value === undefined) window[this.area].removeItem(this.prefix + id);
      else window[this.area].setItem(this.prefix + id, JSON.stringify(value));
    } catch {
      if (value !== undefined) this.unsaved.set(id, value);
    }
    this.announce();
  }

  ids(): string[] {
    try {
      const saved = Object.keys(window[this.area]).filter((key) => key.startsWith(this.prefix));
      return [...new Set([...saved.map((key) => key.slice(this.prefix.length)), ...this.unsaved.keys()])];
    } catch {
      return [...this.unsaved.keys()];
    }
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Draws the component again whenever this tab or another changes one of the values. */
export function useStored(stored: Pick<Stored<unknown>, "subscribe">): void {
  const [, redraw] = useReducer<number, undefined>((times) => times + 1, 0);
  useLayoutEffect(() => stored.subscribe(() => redraw(undefined)), [stored]);
}
