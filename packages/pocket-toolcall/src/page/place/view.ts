import { readStored, store } from "./stored.ts";

/** An element with `data-place`, and where it was in the window. */
export interface Anchor {
  name: string;
  top: number;
  height: number;
  windowWidth: number;
}

interface Saved {
  /** Absent while the reader follows the end. */
  anchor?: Anchor;
  /** What the reader has opened or closed, by name. */
  choices: Record<string, boolean>;
  /** How many items there were when the reader last followed the end. Later ones fold nothing away. */
  horizon?: number;
  /** Stands for the end as the reader last saw it. */
  seenEnd?: string;
}

/** One reader's place in one transcript, and what they have open. */
export class View {
  readonly saved: Saved;
  private readonly key: string;
  private readonly onChange: () => void;

  constructor(epoch: string, onChange: () => void) {
    this.key = `view ${epoch}`;
    this.onChange = onChange;
    this.saved = { choices: {}, ...(readStored(this.key) as Saved | null) };
  }

  choice(name: string): boolean | undefined {
    return this.saved.choices[name];
  }

  choose(name: string, isOpen: boolean): void {
    this.saved.choices[name] = isOpen;
    this.save();
    this.onChange();
  }

  save(): void {
    store(this.key, this.saved);
  }
}
