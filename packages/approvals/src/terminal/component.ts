import {
  type Component,
  type Focusable,
  Input,
  type TuiMouseEvent,
  type TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import type { TypingGuard } from "@pi-consort/contracts/prompt";
import type { Keybindings } from "@pi-consort/kit/terminal/key-name";
import { drawableLine, type Styles, wrapBody } from "./body.ts";
import { keyNames, readKey, STOP_KEY } from "./keys.ts";
import type { Row } from "./options.ts";
import { reduce } from "./reducer.ts";
import { type Action, type ApprovalState, createState, type Question } from "./state.ts";
import { drawFrame } from "./view.ts";

export interface Host {
  theme: Styles;
  keybindings: Keybindings;
  /** How many lines the prompt may take at a width. */
  room(width: number): number;
  requestRender(): void;
  /** The state has a reply. */
  close(): void;
  /** Ends the run, which closes the prompt. */
  stop(): void;
  fail(error: unknown): void;
}

/** Feeds keys, clicks and frames to the reducer, and holds what is not plain data: Pi's input, and the timer. */
export class ApprovalComponent implements Component, Focusable {
  state: ApprovalState;
  private hasFocus = false;
  private input = new Input();
  private body: { width: number; lines: string[] } | undefined;
  private rows: Row[] = [];
  private hintTimer: NodeJS.Timeout | undefined;
  private readonly question: Question;
  private readonly guard: TypingGuard;
  private readonly host: Host;

  constructor(question: Omit<Question, "delayMs">, guard: TypingGuard, host: Host) {
    this.question = { ...question, delayMs: guard.delayMs };
    this.guard = guard;
    this.host = host;
    this.state = createState();
  }

  get focused(): boolean {
    return this.hasFocus;
  }

  set focused(focused: boolean) {
    if (focused && !this.hasFocus) this.guard.restart();
    this.hasFocus = focused;
  }

  /** While there is nothing to scroll here, PgUp and PgDn scroll the conversation. */
  get capturesViewportInput(): boolean {
    const { editing, viewport } = this.state;
    return editing || viewport.total > viewport.height;
  }

  invalidate(): void {
    this.body = undefined;
  }

  dispose(): void {
    clearTimeout(this.hintTimer);
  }

  render(width: number): string[] {
    const { host, guard } = this;
    const { prompt } = this.question;
    if (this.body?.width !== width) this.body = { width, lines: wrapBody(prompt, width, host.theme) };
    this.input.focused = this.hasFocus;
    // The time to notice it runs from its first frame.
    if (this.rows.length === 0) guard.restart();
    const now = performance.now();
    const { rows, viewport } = drawFrame(this.state, prompt, {
      width,
      height: host.room(width),
      body: this.body.lines,
      theme: host.theme,
      keys: keyNames(host.keybindings),
      drawInput: (columns) => this.input.render(columns)[0] ?? "",
      guard,
      now,
    });
    const wasAllSeen = this.state.linesSeen === Infinity;
    this.rows = rows;
    this.dispatch({ type: "drawn", viewport });
    // The frame that shows the last line was drawn while Enter still meant "read on".
    const isOutdated = !wasAllSeen && this.state.linesSeen === Infinity;
    const nextChange = [guard.noticedAt, guard.enterCountsAt, this.state.enterCountsAt].find((time) => time > now);
    clearTimeout(this.hintTimer);
    if (isOutdated || nextChange !== undefined)
      this.hintTimer = setTimeout(() => host.requestRender(), isOutdated ? 0 : (nextChange ?? now) - now);
    return rows.map(({ text }) => text);
  }

  handleInput(data: string): void {
    if (this.host.keybindings.matches(data, STOP_KEY)) return this.host.stop();
    if (this.guard.take(data, this.state.editing)) {
      // The arrow that ends the typing starts from the first option.
      if (this.guard.isTyping && !this.state.editing) this.state = { ...this.state, cursor: 0, problem: undefined };
      return this.host.requestRender();
    }
    const action = readKey(data, this.state, this.host.keybindings);
    if (!action) return;
    if (action.type === "edit") this.edit(data);
    this.dispatch(action.type === "enter" && this.state.editing ? { ...action, text: this.inputText() } : action);
    this.host.requestRender();
  }

  handleMouse({ type, button, y, wheelDelta = 0 }: TuiMouseEvent): TuiMouseEventResult | undefined {
    const { total, height } = this.state.viewport;
    const option = this.rows[y]?.option;
    if (type === "wheel" && total > height) this.dispatch({ type: "scroll", lines: wheelDelta });
    else if (button !== "left" || option === undefined) return undefined;
    else if (type === "click" && performance.now() >= this.guard.noticedAt) {
      this.guard.release();
      this.dispatch({ type: "click", option });
    }
    return { handled: true };
  }

  private initialText(): string {
    return this.question.prompt.options[this.state.cursor]?.input?.initial ?? "";
  }

  /** The input shows control characters spelled out. Text that was left alone is answered as it was given. */
  private inputText(): string {
    const text = this.input.getValue();
    return text === drawableLine(this.initialText()) ? this.initialText() : text;
  }

  private edit(data: string): void {
    this.input.handleInput(data);
    // A paste can bring control characters.
    const safe = drawableLine(this.input.getValue());
    if (safe !== this.input.getValue()) this.input.setValue(safe);
  }

  private dispatch(action: Action): void {
    const before = this.state;
    try {
      this.state = reduce(before, action, performance.now(), this.question);
    } catch (error) {
      // `validate` threw. Out of a key handler, that would end Pi.
      this.host.fail(error);
    }
    if (this.state.editing && !(before.editing && before.cursor === this.state.cursor)) {
      this.input = new Input({ prompt: "" });
      this.input.setValue(drawableLine(this.initialText()));
    }
    if (this.state.reply && !before.reply) this.host.close();
  }
}
