import { type PromptKeybindings, readKey } from "./keys.ts";
import type { Prompt } from "./kinds.ts";

/** The part of `ctx.ui` that the guard needs. */
export interface PromptEditor {
  getEditorText(): string;
  setEditorText(text: string): void;
  onTerminalInput(handler: (data: string) => { consume: boolean } | undefined): () => void;
}

/** Longer than it takes to notice a prompt, and than the usual delay before a held key repeats. */
const DEFAULT_DELAY_MS = 700;
/** Longer than the gap in a doubled Enter, and shorter than it takes to read a prompt. */
const DOUBLED_ENTER_MS = 400;

function readDelay(): number {
  const { process } = globalThis as { process?: { env: Record<string, string | undefined> } };
  const given = process?.env.PI_CONSORT_PROMPT_DELAY_MS ?? "";
  return /^\d+$/.test(given) ? Number(given) : DEFAULT_DELAY_MS;
}

function withoutLastCharacter(text: string): string {
  const last = new Intl.Segmenter().segment(text).containing(text.length - 1);
  return text.slice(0, last?.index ?? 0);
}

/**
 * Keeps keys that were meant for Pi's editor from a prompt that has taken its place, and adds their text to the draft.
 * Once the user counts as typing, no pause ends that: only Down or a click does.
 */
export class TypingGuard {
  /** How long the user needs to notice a prompt. */
  readonly delayMs = readDelay();
  /** While this is so, no key reaches the view but those that cancel or scroll. */
  isTyping: boolean;
  /** When the user can have noticed the prompt, on the clock of `performance.now()`. */
  noticedAt: number;
  /** Before this time, Enter is taken for a held or doubled one. */
  enterCountsAt: number;
  /** Enter was pressed while typing. It becomes a line break only if more text follows. */
  private lineEnded = false;
  /** Each early Enter starts the wait again, so somebody who keeps pressing it must be told. */
  private wasEnterEarly = false;
  private readonly enterDelayMs: number;
  private readonly ui: PromptEditor;
  private readonly keybindings: PromptKeybindings | undefined;

  /** Unless the user has just asked for the prompt, a draft counts as typing: the next key may be its Enter. */
  constructor(ui: PromptEditor, { requested }: Pick<Prompt, "requested">, keybindings?: PromptKeybindings) {
    this.ui = ui;
    this.keybindings = keybindings;
    this.isTyping = !requested && this.draft !== "";
    this.noticedAt = performance.now() + (requested ? 0 : this.delayMs);
    this.enterDelayMs = requested ? Math.min(this.delayMs, DOUBLED_ENTER_MS) : this.delayMs;
    this.enterCountsAt = performance.now() + this.enterDelayMs;
  }

  get draft(): string {
    return this.ui.getEditorText();
  }

  /** A line that tells the user why their keys don't reach the view. */
  get hint(): string | undefined {
    if (!this.isTyping) return this.wasEnterEarly ? "Enter came too soon. Wait a second, then press it" : undefined;
    const end = this.draft.replace(/[\s\p{C}]+/gu, " ").replace(/^.+(.{24})$/u, "…$1");
    return end ? `You were typing. Press down to choose · Your draft: ${end}` : "Press down to choose";
  }

  /** True if the view must ignore this input. `takesText` says that typing is a way to answer just now. */
  take(data: string, takesText = false): boolean {
    const key = readKey(data, this.keybindings);
    if (key.type === "pass") return false;
    const now = performance.now();
    const isEarly = now < this.noticedAt;
    this.wasEnterEarly = key.type === "enter" && !this.isTyping && now < this.enterCountsAt;
    if (key.type === "enter") {
      if (this.isTyping) this.lineEnded = this.draft !== "";
      else if (this.wasEnterEarly) this.enterCountsAt = Math.max(this.noticedAt, now + this.enterDelayMs);
      else return key.isRepeat === true;
      return true;
    }
    // Another key shows that Enter is not being held.
    this.enterCountsAt = this.noticedAt;
    if (key.type === "down") {
      if (!this.isTyping) return false;
      // In the middle of typing, this early, it was meant for the editor.
      if (!isEarly) this.release();
      return true;
    }
    // Without the keybindings, an unknown key may be one that the user has bound to the list.
    const isForView = takesText || key.type === "up" || (key.type === "other" && !this.keybindings);
    if (isForView && !this.isTyping && !isEarly) return false;
    if (key.type === "text") this.ui.setEditorText(this.draft + (this.lineEnded ? "\n" : "") + key.text);
    else if (key.type === "backspace" && !this.lineEnded) this.ui.setEditorText(withoutLastCharacter(this.draft));
    this.lineEnded = false;
    this.isTyping = true;
    return true;
  }

  /** The user has turned to the prompt, as with a click. */
  release(): void {
    this.isTyping = false;
  }

  /** The prompt is as new to the user as when it opened, as when a dialog above it has closed. */
  restart(): void {
    this.noticedAt = performance.now() + this.delayMs;
    this.enterCountsAt = this.noticedAt;
  }

  /** Calls `done`, which closes the view, and keeps the draft: Pi puts back the text from before a custom view. */
  close(done?: () => void): void {
    const { draft } = this;
    done?.();
    if (this.draft !== draft) this.ui.setEditorText(draft);
    if (draft !== "") this.keepHeldEnterFromEditor();
  }

  /** A held or doubled Enter would send the unfinished draft. Pi removes the listener with the session. */
  private keepHeldEnterFromEditor(): void {
    let heldUntil = performance.now() + this.delayMs;
    const stopListening = this.ui.onTerminalInput((data) => {
      const { type } = readKey(data);
      if (type === "pass") return undefined;
      if (type !== "enter" || performance.now() >= heldUntil) return void stopListening();
      heldUntil = performance.now() + this.delayMs;
      return { consume: true };
    });
  }
}
