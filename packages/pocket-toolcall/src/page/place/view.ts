import { Stored } from "../stored.ts";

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
export interface View {
  saved: Saved;
  choice(name: string): boolean | undefined;
  choose(name: string, isOpen: boolean): void;
  save(): void;
}

const views = new Stored<Saved>("view", { ofTab: true });

export function openView(epoch: string, onChange: () => void): View {
  const saved = views.get(epoch) ?? { choices: {} };
  const save = (): void => views.set(epoch, saved);
  function choose(name: string, isOpen: boolean): void {
    saved.choices[name] = isOpen;
    save();
    onChange();
  }
  return { saved, save, choose, choice: (name) => saved.choices[name] };
}
