import {
  type Component,
  type Editor,
  type Focusable,
  matchesKey,
  parseKey,
  type TuiMouseEvent,
  type TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import { MAX_ANSWER_LENGTH, type TypingGuard } from "@pi-consort/contracts/prompt";
import { plainText } from "@pi-consort/session-model/text";
import { renderWithoutBorders } from "../pi-workarounds/borderless-editor.ts";
import { draftOf, type FormState, type OpenForm, reduce, textOf } from "../state.ts";
import type { Intent } from "./bars.ts";
import { formKey, isKeyFor, isPaste, keyNames, type Keys, tabKey, typedText } from "./keys.ts";
import { type Canvas, EDITOR_INDENT } from "./page.ts";
import { applyShortcut, startTyping } from "./typing.ts";
import type { FormView } from "./view.ts";

export interface FormHost {
  tui: { requestRender(): void };
  /** How many lines the form may take at a width. */
  room(width: number): number;
  keys: Keys;
  view: FormView;
  newEditor(): Editor;
  close(): void;
  stopRun(): void;
  guard: TypingGuard;
  fail(error: unknown): void;
}

const DOUBLE_CLICK_MS = 250;
const TOO_LONG = `That is over the limit of ${MAX_ANSWER_LENGTH.toLocaleString("en")} characters.`;

/** Turns keys and clicks into the form's actions, and owns the editor while one is open. */
export class FormComponent implements Component, Focusable {
  private hasFocus = false;
  private hasLostFocus = false;
  private editor: Editor | undefined;
  private warning: string | undefined;
  /** The digits and spaces since the last other key, and the form as it was before them. */
  private shortcut: { before: FormState; typed: string } | undefined;
  private movedByClickAt = 0;
  private readonly open: OpenForm;
  private readonly host: FormHost;

  constructor(open: OpenForm, host: FormHost) {
    this.open = open;
    this.host = host;
    this.openEditor();
  }

  get focused(): boolean {
    return this.hasFocus;
  }

  set focused(focused: boolean) {
    if (focused && this.hasLostFocus) this.host.guard.restart();
    this.hasLostFocus = !focused;
    this.hasFocus = focused;
  }

  get capturesViewportInput(): boolean {
    return this.editor?.capturesViewportInput ?? false;
  }

  invalidate(): void {
    this.host.view.invalidate();
  }

  render(width: number): string[] {
    return this.attempt(() => this.draw(width)) ?? [];
  }

  handleInput(data: string): void {
    const { guard, keys, tui } = this.host;
    if (!isKeyFor(keys, "stop", data) && guard.take(data, true)) tui.requestRender();
    else this.attempt(() => this.takeKey(data));
  }

  handleMouse(event: TuiMouseEvent): TuiMouseEventResult | undefined {
    return this.attempt(() => this.takeMouse(event));
  }

  /** A throw in a frame or on a key would end Pi, and leave the start of the form with no completion. */
  private attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      return void queueMicrotask(() => this.host.fail(error));
    }
  }

  private draw(width: number): string[] {
    const { keys, view } = this.host;
    const editor: Canvas["editor"] = (room) => {
      if (!this.editor) return [];
      this.editor.focused = this.focused;
      return renderWithoutBorders(this.editor, room);
    };
    // The list of completions arrives some time after the key.
    view.follow ||= this.editor?.isShowingAutocomplete() ?? false;
    return view.render(this.open.state, {
      width,
      height: this.host.room(width),
      keys: keyNames(keys),
      expiresAt: this.open.view?.prompt.expiresAt,
      editor,
      warning: this.host.guard.hint ?? this.warning,
    });
  }

  private takeKey(data: string): void {
    const { keys, view, tui } = this.host;
    const typed = typedText(data);
    const isText = typed !== undefined || isPaste(data);
    // The terminal's own reports, such as a change of focus, are nobody's answer.
    if (!isText && parseKey(data) === undefined) return;
    this.open.view?.answering();
    this.warning = undefined;
    // Text comes first, so that a letter is no command even if Pi's keybindings make it one.
    if (isText) this.type(data, typed);
    else if (isKeyFor(keys, "stop", data)) this.act({ type: "stop" });
    else if (isKeyFor(keys, "hide", data)) this.act({ type: "collapse" });
    else if (view.collapsed) this.hiddenKey(data);
    else if (this.editor) this.editorKey(this.editor, data);
    else this.pageKey(data);
    tui.requestRender();
  }

  private takeMouse(event: TuiMouseEvent): TuiMouseEventResult | undefined {
    const { intent, line, pane } = this.host.view.hit(event.x, event.y);
    if (event.type === "wheel" || event.type === "click") this.open.view?.answering();
    if (event.type === "wheel") return pane?.scroll(event.wheelDelta ?? 0) ? { handled: true } : undefined;
    if (event.button !== "left") return undefined;
    if (event.type === "click") this.host.guard.release();
    if (line?.editorLine !== undefined) {
      this.editor?.handleMouse({ ...event, x: event.x - EDITOR_INDENT, y: line.editorLine });
      return { handled: true };
    }
    if (!intent) return undefined;
    // The second half of a double click must not answer the question that the first half led to.
    const isEcho = (event.clickCount ?? 1) > 1 && Date.now() - this.movedByClickAt < DOUBLE_CLICK_MS;
    if (event.type === "click" && !isEcho) {
      const { tab } = this.open.state;
      this.act(intent);
      if (this.open.state.tab !== tab) this.movedByClickAt = Date.now();
    }
    return { handled: true };
  }

  /** Takes what is in the editor into the draft. False if it is too long. */
  save(text = this.editor?.getExpandedText()): boolean {
    if (text !== undefined && text.length > MAX_ANSWER_LENGTH) this.warning = TOO_LONG;
    else if (text !== undefined) this.open.state = reduce(this.open.state, { type: "write", text });
    return text === undefined || text.length <= MAX_ANSWER_LENGTH;
  }

  private hiddenKey(data: string): void {
    const { keybindings } = this.host.keys;
    if (keybindings.matches(data, "tui.select.confirm") || keybindings.matches(data, "tui.select.cancel"))
      this.act({ type: "collapse" });
  }

  private pageKey(data: string): void {
    const { keys, view } = this.host;
    const { shortcut } = this;
    if (shortcut && matchesKey(data, "backspace"))
      return void this.tryShortcut(shortcut.before, shortcut.typed.slice(0, -1));
    this.shortcut = undefined;
    const previewStep = Math.max(1, view.preview.height - 1);
    if (keys.keybindings.matches(data, "tui.select.up")) this.step(-1);
    else if (keys.keybindings.matches(data, "tui.select.down")) this.step(1);
    else if (isKeyFor(keys, "previewUp", data)) view.preview.scroll(-previewStep);
    else if (isKeyFor(keys, "previewDown", data)) view.preview.scroll(previewStep);
    else this.act(formKey(this.open.state, data, keys));
  }

  private editorKey(editor: Editor, data: string): void {
    const { keys, view } = this.host;
    const cancels = keys.keybindings.matches(data, "tui.select.cancel");
    const leave: Intent | undefined = cancels
      ? { type: "close", confirm: false }
      : tabKey(this.open.state, data, keys, editor.getText() === "");
    const { line, col } = editor.getCursor();
    const completesPath =
      matchesKey(data, "tab") && /(^|\s)(\.\.?|~)\/\S*$/.test(editor.getLines()[line]?.slice(0, col) ?? "");
    if (leave && !completesPath && !editor.isShowingAutocomplete()) return this.act(leave);
    view.follow = true;
    // Pi's editor trims what it submits, which would shift the first line of pasted code, and empties itself.
    const whole = editor.getExpandedText();
    editor.onSubmit = (submitted) => {
      const text = whole.trim() === submitted ? whole : submitted;
      if (text.length > MAX_ANSWER_LENGTH) editor.setText(text);
      this.act({ type: "close", confirm: true }, text);
    };
    editor.handleInput(data);
  }

  /** `typed` is undefined for a paste. */
  private type(data: string, typed: string | undefined): void {
    const { view } = this.host;
    view.collapsed = false;
    view.follow = true;
    if (!this.editor) {
      const { before, typed: earlier } = this.shortcut ?? { before: this.open.state, typed: "" };
      if (typed !== undefined && this.tryShortcut(before, earlier + typed)) return;
      this.show(startTyping(before), earlier.trimStart());
    }
    this.editor?.handleInput(data);
  }

  private tryShortcut(before: FormState, typed: string): boolean {
    const next = applyShortcut(before, typed, this.host.keys.bindings.toggle === "space");
    if (!next) return false;
    this.show(next);
    if (!this.editor) this.shortcut = { before, typed };
    return true;
  }

  private step(direction: 1 | -1): void {
    const { cursor } = this.open.state;
    if (!this.host.view.readOn(cursor, direction)) this.act({ type: "move", row: cursor + direction });
  }

  private act(intent: Intent | undefined, text?: string): void {
    const { view } = this.host;
    if (intent?.type === "collapse") view.collapsed = !view.collapsed;
    else if (intent?.type === "stop") this.host.stopRun();
    else if (intent && this.save(text)) {
      const next = reduce(this.open.state, intent);
      if (next !== this.open.state) this.show(next);
    }
  }

  private show(state: FormState, typed = ""): void {
    this.open.state = state;
    this.shortcut = undefined;
    this.host.view.follow = true;
    this.openEditor(typed);
    if (state.outcome) this.host.close();
  }

  private openEditor(typed = ""): void {
    const { state } = this.open;
    this.editor = undefined;
    if (state.editing === undefined) return;
    const editor = (this.editor = this.host.newEditor());
    editor.setText(plainText(textOf(draftOf(state), state.editing)) + typed);
  }
}
