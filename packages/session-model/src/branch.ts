import { type ItemListener, Transcript } from "./transcript.ts";

export interface LinkedEntry {
  id: string;
  parentId: string | null;
}

/** Keeps a transcript of the branch that ends at a session's leaf, wherever that moves. */
export class Branch {
  /** A new object whenever the leaf has moved to another branch. */
  transcript: Transcript;
  private readonly listener: ItemListener | undefined;
  private readonly onRestart: (() => void) | undefined;
  private leaf: string | null = null;

  constructor(listener?: ItemListener, onRestart?: () => void) {
    this.onRestart = onRestart;
    this.listener = listener;
    this.transcript = new Transcript(listener);
  }

  /** Reads the entries since the last leaf, or starts over if the branch no longer leads through it. */
  moveTo(leaf: string | null, entryOf: (id: string) => LinkedEntry | undefined): void {
    if (leaf === this.leaf) return;
    const fresh = new Set<LinkedEntry>();
    let id = leaf;
    for (let entry; id !== this.leaf && id && (entry = entryOf(id)) && !fresh.has(entry); id = entry.parentId)
      fresh.add(entry);
    if (id !== this.leaf && this.leaf !== null) {
      this.transcript = new Transcript(this.listener);
      this.onRestart?.();
    }
    this.leaf = leaf;
    this.transcript.read([...fresh].reverse());
  }
}
