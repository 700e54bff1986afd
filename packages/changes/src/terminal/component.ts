import {
  type Component,
  decodePrintableKey,
  type Focusable,
  Input,
  matchesKey,
  type TuiMouseEvent,
  type TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import type { LineComment } from "@pi-consort/contracts";
import { type Keybindings, keyName } from "@pi-consort/kit/terminal/key-name";
import { messageOf } from "@pi-consort/session-model/text";
import type { FileKey, Outcome, Review } from "../review/review.ts";
import { drawable } from "../review/wording.ts";
import { drawScreen, type Row, type Styles } from "./view.ts";
import { reduce } from "./reducer.ts";
import { type Action, type Command, commentAtCursor, createState, type ReviewState } from "./state.ts";

export interface Ending {
  sends: boolean;
  /** A revert that was still running. */
  reverting: Promise<Outcome> | undefined;
}

export interface Host {
  tui: { requestRender(): void; terminal: { rows: number; columns: number } };
  theme: Styles;
  keybindings: Keybindings;
  done(ending: Ending): void;
}

const LETTERS: Record<string, Command> = {
  j: { type: "move", rows: 1 },
  k: { type: "move", rows: -1 },
  " ": { type: "page", by: 1 },
  R: { type: "revertFile" },
  s: { type: "send" },
  D: { type: "discardComments" },
  q: { type: "close" },
  "?": { type: "moreHints" },
};
const LIST_LETTERS: Record<string, Command> = { ...LETTERS, a: { type: "wholeSession" } };
const DIFF_LETTERS: Record<string, Command> = {
  ...LETTERS,
  n: { type: "hunk", by: 1 },
  p: { type: "hunk", by: -1 },
  c: { type: "comment" },
  d: { type: "removeComment" },
  r: { type: "revertHunk" },
};
/** Enter is no yes, since it may still be held from opening the file. */
const ANSWERS: Record<string, Command> = { y: { type: "yes" }, n: { type: "back" } };

/** What a key means now. While a comment is typed, one that means nothing here belongs to the input. */
function readKey(data: string, state: ReviewState, keybindings: Keybindings): Command | undefined {
  const is = (control: "up" | "down" | "pageUp" | "pageDown" | "confirm" | "cancel"): boolean =>
    keybindings.matches(data, `tui.select.${control}`);
  const typed = decodePrintableKey(data) ?? data;
  const letter = /^\P{Cc}$/u.test(typed) ? typed : "";
  if (state.commenting && letter) return undefined;
  if (is("cancel")) return { type: "back" };
  if (state.commenting) return is("confirm") || matchesKey(data, "enter") ? { type: "saveComment" } : undefined;
  if (state.question) return ANSWERS[letter.toLowerCase()];
  if (is("confirm")) return { type: state.diff ? "comment" : "open" };
  if (is("up")) return { type: "move", rows: -1 };
  if (is("down")) return { type: "move", rows: 1 };
  if (is("pageUp")) return { type: "page", by: -1 };
  if (is("pageDown")) return { type: "page", by: 1 };
  if (matchesKey(data, "home")) return { type: "move", rows: -Infinity };
  if (matchesKey(data, "end")) return { type: "move", rows: Infinity };
  if (matchesKey(data, "left")) return { type: state.diff ? "file" : "turn", by: -1 };
  if (matchesKey(data, "right")) return { type: state.diff ? "file" : "turn", by: 1 };
  return (state.diff ? DIFF_LETTERS : LIST_LETTERS)[letter];
}

/** Feeds keys and clicks to the reducer, carries out its effects, and holds Pi's input. */
export class ReviewComponent implements Component, Focusable {
  focused = false;
  state: ReviewState;
  private input = new Input();
  private rows: Row[] = [];
  private latestLoad = 0;
  private reverting: Promise<Outcome> | undefined;
  private isClosed = false;
  private readonly review: Review;
  private readonly comments: LineComment[];
  private readonly host: Host;

  /** `comments` is kept up to date in place. */
  constructor(review: Review, turn: string | undefined, comments: LineComment[], host: Host) {
    this.review = review;
    this.comments = comments;
    this.host = host;
    const size = { width: host.tui.terminal.columns, height: host.tui.terminal.rows };
    this.state = createState({ size, turn, turns: review.turns(), comments: [...comments] });
    void this.load();
  }

  invalidate(): void {
    this.input.invalidate();
  }

  dispose(): void {
    this.isClosed = true;
  }

  render(width: number): string[] {
    const { tui, theme, keybindings } = this.host;
    const size = { width, height: tui.terminal.rows };
    if (size.width !== this.state.size.width || size.height !== this.state.size.height)
      this.state = reduce(this.state, { type: "resize", size }).state;
    this.input.focused = this.focused;
    this.rows = drawScreen(this.state, {
      theme,
      keys: { confirm: keyName(keybindings, "tui.select.confirm"), cancel: keyName(keybindings, "tui.select.cancel") },
      drawInput: (columns) => this.input.render(columns)[0] ?? "",
    });
    return this.rows.map(({ text }) => text);
  }

  handleInput(data: string): void {
    const command = readKey(data, this.state, this.host.keybindings);
    if (command) this.run(command);
    else if (this.state.commenting) this.edit(data);
  }

  handleMouse({ type, button, x, y, wheelDelta = 0, clickCount = 1 }: TuiMouseEvent): TuiMouseEventResult {
    if (type === "wheel") this.run({ type: "scroll", rows: wheelDelta });
    if (type === "click" && button === "left") {
      const command = this.rows[y]?.targets?.find(({ from, to }) => x >= from && x < to)?.command;
      // "Yes" can appear under the pointer between the two halves of a double click.
      if (command && !(command.type === "yes" && clickCount > 1)) this.run(command);
    }
    return { handled: true };
  }

  /** Closes, and keeps a comment that is half typed. */
  leave(): void {
    if (this.state.commenting) this.run({ type: "saveComment" });
    this.close(false);
  }

  private run(command: Command): void {
    this.dispatch(command.type === "saveComment" ? { type: "commented", text: this.input.getValue() } : command);
  }

  private edit(data: string): void {
    this.input.handleInput(data);
    // A paste can bring control characters.
    const safe = drawable(this.input.getValue());
    if (safe !== this.input.getValue()) this.input.setValue(safe);
    this.host.tui.requestRender();
  }

  private dispatch(action: Action): void {
    if (this.isClosed) return;
    const before = this.state;
    const { state, effect } = reduce(before, action);
    this.state = state;
    if (state.comments !== before.comments) this.comments.splice(0, Infinity, ...state.comments);
    if (state.commenting && !before.commenting) {
      this.input = new Input({ prompt: "" });
      this.input.setValue(drawable(commentAtCursor(state) ?? ""));
    }
    this.host.tui.requestRender();
    if (effect?.type === "load") void this.load();
    else if (effect?.type === "revert") this.reverting = this.revert(effect.file, effect.hunk);
    else if (effect) this.close(effect.sends);
  }

  private close(sends: boolean): void {
    this.isClosed = true;
    this.host.done({ sends, reverting: this.state.waitingFor === "revert" ? this.reverting : undefined });
  }

  private async load(): Promise<void> {
    const load = ++this.latestLoad;
    let loaded: Action;
    try {
      loaded = { type: "loaded", files: await this.review.files(this.state.turn), turns: this.review.turns() };
    } catch (error) {
      loaded = { type: "loaded", files: [], turns: this.state.turns, problem: messageOf(error) };
    }
    // The user may have gone on to another turn meanwhile.
    if (load === this.latestLoad) this.dispatch(loaded);
  }

  private async revert(file: FileKey, hunk: number | undefined): Promise<Outcome> {
    let outcome: Outcome;
    try {
      outcome = await this.review.revert(this.state.turn, file, hunk);
    } catch (error) {
      outcome = { ok: false, text: messageOf(error) };
    }
    this.dispatch({ type: "reverted", outcome });
    return outcome;
  }
}
