// The picker in the terminal. pi-tui's lists have no headings, toggles or hover.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
  type Component,
  decodeKittyPrintable,
  type Focusable,
  Input,
  type KeyId,
  matchesKey,
  type TuiMouseEvent,
  type TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import { TypingGuard } from "@pi-consort/contracts/prompt";
import { once } from "../extension/once.ts";
import { closeOnBlur } from "../pi-workarounds/overlay-focus.ts";
import { type Keybindings, keyName } from "../terminal/key-name.ts";
import {
  createPickerState,
  listedItems,
  type PickerAction,
  type PickerItem,
  type PickerState,
  reducePicker,
  selectedItem,
} from "./state.ts";
import { CHROME_LINES, FIRST_ROW_LINE, labelWidthOf, type PickerTheme, renderPicker } from "./view.ts";

export interface PickerHeading {
  title: string;
  /** A few words beside the title, asked for with each frame. */
  summary?: () => string;
  /** Shown until the user acts. */
  warning?: string;
  /** Lets 1 to 9 choose the first nine items. Default: false. */
  numbered?: boolean;
  /** A key that closes it, such as the one that opened it. */
  closeKey?: string;
}

interface PickerHost<Item> {
  /** For a list that nobody at the terminal has asked for. */
  guard?: TypingGuard | undefined;
  tui: { requestRender(): void; terminal: { rows: number } };
  theme: PickerTheme;
  keybindings: Keybindings;
  /** Gets undefined when the user closes the picker. */
  choose(item: Item | undefined): void;
}

const MAX_ROWS = 20;

export class Picker<Item extends PickerItem> implements Component, Focusable {
  focused = false;
  private readonly heading: PickerHeading;
  private readonly host: PickerHost<Item>;
  private readonly input = new Input({ prompt: "/ " });
  private readonly wantedHeight: number;
  private readonly labelWidth: number;
  private state: PickerState<Item>;
  private warning: string | undefined;

  constructor(heading: PickerHeading, items: readonly Item[], host: PickerHost<Item>) {
    this.heading = heading;
    this.host = host;
    this.warning = heading.warning;
    this.state = createPickerState(items, MAX_ROWS);
    // Fixed for the picker's life, so that it does not jump about while the user searches.
    this.wantedHeight = Math.max(1, Math.min(MAX_ROWS, Math.max(this.state.rows.length, items.length)));
    this.labelWidth = labelWidthOf(items);
  }

  render(width: number): string[] {
    const { tui, theme, keybindings } = this.host;
    const spare = tui.terminal.rows >= 20 ? 2 : 0;
    const height = Math.max(1, Math.min(this.wantedHeight, tui.terminal.rows - CHROME_LINES - spare));
    this.state = reducePicker(this.state, { type: "resize", height });
    const searching = this.state.query !== undefined;
    const { closeKey } = this.heading;
    this.input.focused = this.focused;
    const frame = {
      title: this.heading.title,
      summary: this.heading.summary?.() ?? "",
      search: (room: number): string =>
        searching ? this.input.render(room).join("") : theme.fg("dim", "/ type to search"),
      warning: this.host.guard?.hint ?? this.warning,
      keyHints: [
        `${keyName(keybindings, "tui.select.confirm")} ${selectedItem(this.state)?.checked === undefined ? "choose" : "toggle"}`,
        `${keyName(keybindings, "tui.select.cancel")} ${searching ? "clear" : "close"}`,
        "↑↓ move",
        ...(closeKey ? [`${closeKey} opens and closes`] : []),
      ],
      shortcuts: this.shortcuts(),
      labelWidth: this.labelWidth,
    };
    return renderPicker(this.state, frame, theme, width);
  }

  update(items: readonly Item[], warning: string | undefined): void {
    this.warning = warning;
    this.dispatch({ type: "replace", items });
    this.host.tui.requestRender();
  }

  invalidate(): void {
    this.input.invalidate();
  }

  handleInput(data: string): void {
    if (this.host.guard?.take(data, true)) return this.host.tui.requestRender();
    const { closeKey } = this.heading;
    const searching = this.state.query !== undefined;
    const move = this.moveFor(data);
    this.warning = undefined;
    if (move) this.dispatch(move);
    else if (this.host.keybindings.matches(data, "tui.select.confirm")) this.choose(selectedItem(this.state));
    else if (this.host.keybindings.matches(data, "tui.select.cancel")) {
      if (searching) this.endSearch();
      else this.host.choose(undefined);
    } else if (closeKey && matchesKey(data, closeKey as KeyId)) this.host.choose(undefined);
    else if (searching && this.state.query === "" && matchesKey(data, "backspace")) this.endSearch();
    else if (searching || !this.handleDirectKey(decodeKittyPrintable(data) ?? data)) this.type(data);
    this.host.tui.requestRender();
  }

  handleMouse({ type, button, y, wheelDelta }: TuiMouseEvent): TuiMouseEventResult {
    const before = this.state;
    const line = y - FIRST_ROW_LINE;
    if (type === "wheel") this.dispatch({ type: "scroll", by: wheelDelta ?? 0 });
    else if (line >= 0 && line < before.height && (type === "move" || button === "left")) {
      const row = before.top + line;
      this.dispatch({ type: "point", row });
      if (type === "click") this.host.guard?.release();
      if (type === "click") this.choose(before.rows[row]?.item);
    }
    return { handled: true, render: before.cursor !== this.state.cursor || before.top !== this.state.top };
  }

  private dispatch(action: PickerAction<Item>): void {
    this.state = reducePicker(this.state, action);
  }

  private moveFor(data: string): PickerAction<Item> | undefined {
    const { keybindings } = this.host;
    if (keybindings.matches(data, "tui.select.up")) return { type: "step", by: -1 };
    if (keybindings.matches(data, "tui.select.down")) return { type: "step", by: 1 };
    if (keybindings.matches(data, "tui.select.pageUp")) return { type: "jump", by: -this.state.height };
    if (keybindings.matches(data, "tui.select.pageDown")) return { type: "jump", by: this.state.height };
    if (matchesKey(data, "home")) return { type: "jump", by: -Infinity };
    if (matchesKey(data, "end")) return { type: "jump", by: Infinity };
    return undefined;
  }

  private shortcuts(): Map<string, string> {
    const items = listedItems(this.state.items);
    const numbered = this.heading.numbered ? items.slice(0, 9) : [];
    const keys = new Map(numbered.map((item, index) => [item.key, String(index + 1)]));
    const hotkeyed = items.filter((item) => item.hotkey);
    for (const [key, digit] of keys) if (hotkeyed.some((item) => item.hotkey === digit)) keys.delete(key);
    for (const item of hotkeyed) keys.set(item.key, item.hotkey ?? "");
    return keys;
  }

  /** The keys that mean something until a search starts. False for any other. */
  private handleDirectKey(key: string): boolean {
    const { rows } = this.state;
    const shortcuts = this.shortcuts();
    const item = this.state.items.find((one) => shortcuts.get(one.key)?.toLowerCase() === key.toLowerCase());
    if (item) {
      this.dispatch({ type: "jump", by: rows.findIndex((row) => row.item === item) - this.state.cursor });
      this.choose(item);
    } else if (key === "/") this.dispatch({ type: "search", query: "" });
    else if (key !== " ") return false;
    else if (selectedItem(this.state)?.checked !== undefined) this.choose(selectedItem(this.state));
    return true;
  }

  private type(data: string): void {
    this.input.handleInput(data);
    const query = this.input.getValue();
    if (query !== "" || this.state.query !== undefined) this.dispatch({ type: "search", query });
  }

  private endSearch(): void {
    this.input.setValue("");
    this.dispatch({ type: "search", query: undefined });
  }

  private choose(item: Item | undefined): void {
    if (item) this.host.choose(item);
  }
}

interface Overlay<Item> {
  /** Opens it the first time. Gives the user's next choice as that item now is, so that a double click flips twice. */
  next(signal: AbortSignal, isRequested: boolean): Promise<Item | undefined>;
  update(items: readonly Item[], warning: string | undefined): void;
}

/** One overlay for all the prompts of a picker, so that a toggle keeps the cursor and the search, and loses no key. */
export function createOverlay<Item extends PickerItem>(
  ctx: ExtensionContext,
  heading: PickerHeading,
  items: readonly Item[],
  closed: AbortSignal,
): Overlay<Item> {
  /** The choices that have yet to be taken. Undefined stands for closing. */
  const choices: (Item | undefined)[] = [];
  let onChoice: (() => void) | undefined;
  let picker: Picker<Item> | undefined;
  let isRequested = true;
  const open = once(() =>
    ctx.ui.custom<undefined>(
      (tui, theme, keybindings, done) => {
        const guard = isRequested ? undefined : new TypingGuard(ctx.ui, {}, keybindings);
        // A letter would search or choose, so whoever is at the terminal has to turn to the list first.
        if (guard) guard.isTyping = true;
        const choose = (item: Item | undefined): void => {
          choices.push(item);
          onChoice?.();
          if (item?.checked === undefined) done(undefined);
        };
        closed.addEventListener("abort", () => done(undefined));
        picker = new Picker(heading, items, { tui, theme, keybindings, choose, guard });
        return closeOnBlur(picker, () => choose(undefined));
      },
      { overlay: true, overlayOptions: { anchor: "center", width: 88 } },
    ),
  );
  return {
    async next(signal, requested) {
      isRequested = requested;
      for (;;) {
        if (choices.length === 0) await Promise.race([open(), new Promise<void>((resolve) => (onChoice = resolve))]);
        const choice = signal.aborted ? undefined : choices.shift();
        const item = items.find((one) => one === choice) ?? items.find(({ key }) => key === choice?.key);
        if (item || !choice) return item;
      }
    },
    update(loaded, warning) {
      items = loaded;
      picker?.update(items, warning);
    },
  };
}
