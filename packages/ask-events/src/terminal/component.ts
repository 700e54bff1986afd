import {
  type Component,
  decodeKittyPrintable,
  type Editor,
  type Focusable,
  matchesKey,
  type TuiMouseEvent,
  type TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import { MAX_ANSWER_LENGTH } from "@pi-consort/contracts/prompt";
import { plainText } from "@pi-consort/kit/text";
import type { Keybindings } from "@pi-consort/kit/key-name";
import { TOO_LONG } from "../labels.ts";
import { renderWithoutBorders } from "../pi-workarounds/borderless-editor.ts";
import { draftOf, type FormState, type OpenForm, questionOf, reduce, textOf } from "../state.ts";
import { COLLAPSE_KEY, type Intent } from "./bars.ts";
import { formKey, keyNames, startsTyping, tabKey } from "./keys.ts";
import { type Canvas, EDITOR_INDENT } from "./page.ts";
import type { FormView } from "./view.ts";

export interface FormHost {
  tui: { requestRender(): void };
  /** How many lines the form may take at a width. */
  room(width: number): number;
  keybindings: Keybindings;
  view: FormView;
  newEditor(): Editor;
  close(): void;
}

const DOUBLE_CLICK_MS = 250;

/** Turns keys and clicks into the form's actions, and owns the editor while one is open. */
export class FormComponent implements Component, Focusable {
  focused = false;
  private editor: Editor | undefined;
  private warning: string | undefined;
  private afterDigit: FormState | undefined;
  private movedByClickAt = 0;
  private readonly open: OpenForm;
  private readonly host: FormHost;

  constructor(open: OpenForm, host: FormHost) {
    this.open = open;
    this.host = host;
    this.openEditor();
  }

  get capturesViewportInput(): boolean {
    return this.editor?.capturesViewportInput ?? false;
  }

  invalidate(): void {
    this.host.view.invalidate();
  }

  render(width: number): string[] {
    const { keybindings, view } = this.host;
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
      keys: keyNames(keybindings),
      editor,
      warning: this.warning,
    });
  }

  handleInput(data: string): void {
    const { keybindings, view, tui } = this.host;
    const reopens =
      view.collapsed &&
      (keybindings.matches(data, "tui.select.confirm") || keybindings.matches(data, "tui.select.cancel"));
    this.warning = undefined;
    if (reopens || matchesKey(data, COLLAPSE_KEY)) this.act({ type: "collapse" });
    else if (view.collapsed) return;
    else if (this.editor) this.editorKey(this.editor, data);
    else if (keybindings.matches(data, "tui.select.up")) this.step(-1);
    else if (keybindings.matches(data, "tui.select.down")) this.step(1);
    else if (matchesKey(data, "[") || matchesKey(data, "shift+up"))
      view.preview.scroll(-Math.max(1, view.preview.height - 1));
    else if (matchesKey(data, "]") || matchesKey(data, "shift+down"))
      view.preview.scroll(Math.max(1, view.preview.height - 1));
    else if (startsTyping(this.open.state, data)) this.startTyping(data);
    else this.act(this.numbered(data) ?? formKey(this.open.state, data, keybindings));
    tui.requestRender();
  }

  handleMouse(event: TuiMouseEvent): TuiMouseEventResult | undefined {
    const { intent, line, pane } = this.host.view.hit(event.x, event.y);
    if (event.type === "wheel") return pane?.scroll(event.wheelDelta ?? 0) ? { handled: true } : undefined;
    if (event.button !== "left") return undefined;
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

  private editorKey(editor: Editor, data: string): void {
    const { keybindings, view } = this.host;
    const cancels = keybindings.matches(data, "tui.select.cancel");
    const leave: Intent | undefined = cancels
      ? { type: "close", confirm: false }
      : tabKey(this.open.state, data, editor.getText() === "");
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

  private startTyping(data: string): void {
    this.act({ type: "edit", field: "answer" });
    this.editor?.handleInput(data);
  }

  /** Past nine options, a digit that may begin a longer number only moves the cursor. */
  private numbered(data: string): Intent | undefined {
    const { state } = this.open;
    const options = state.discarding ? 0 : (questionOf(state)?.options.length ?? 0);
    const digits = (state === this.afterDigit ? String(state.cursor + 1) : "") + (decodeKittyPrintable(data) ?? data);
    if (options < 10 || !/^[1-9]\d*$/.test(digits)) return undefined;
    const row = Number(digits) - 1;
    if (Number(digits) * 10 > options + 1) return { type: "pick", row };
    this.act({ type: "move", row });
    this.afterDigit = this.open.state;
    return { type: "move", row: -1 };
  }

  private step(direction: 1 | -1): void {
    const { cursor } = this.open.state;
    if (!this.host.view.readOn(cursor, direction)) this.act({ type: "move", row: cursor + direction });
  }

  private act(intent: Intent | undefined, text?: string): void {
    const { view } = this.host;
    if (intent?.type === "collapse") view.collapsed = !view.collapsed;
    else if (intent && this.save(text)) {
      const next = reduce(this.open.state, intent);
      if (next === this.open.state) return;
      this.open.state = next;
      view.follow = true;
      this.openEditor();
      if (next.outcome) this.host.close();
    }
  }

  private openEditor(): void {
    const { state } = this.open;
    this.editor = undefined;
    if (state.editing === undefined) return;
    const editor = (this.editor = this.host.newEditor());
    editor.setText(plainText(textOf(draftOf(state), state.editing)));
  }
}
