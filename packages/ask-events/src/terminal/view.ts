import { CURSOR_MARKER, Markdown, type MarkdownTheme, truncateToWidth } from "@earendil-works/pi-tui";
import { plainText } from "@pi-consort/session-model/text";
import { type FormState, questionOf } from "../state.ts";
import { countdownLine, hintBar, type Intent, type KeyNames, type Segment, segmentAt, tabBar } from "./bars.ts";
import { type Canvas, type FormTheme, type Line, pageLines } from "./page.ts";

/** A window on some lines that are too many for their place. */
class Pane {
  top = 0;
  height = 0;
  private length = 0;

  /** Such as `↑2 ↓10`, or nothing if all is in view. */
  get more(): string {
    const below = this.length - this.top - this.height;
    return [this.top > 0 && `↑${this.top}`, below > 0 && `↓${below}`].filter(Boolean).join(" ");
  }

  fit(length: number, height: number): void {
    this.length = length;
    this.height = height;
    this.scroll(0);
  }

  /** False if it could not move. */
  scroll(by: number): boolean {
    const before = this.top;
    this.top = Math.max(0, Math.min(this.top + by, this.length - this.height));
    return this.top !== before;
  }

  /** Scrolls as little as it takes to show the lines from `first` to `last`, or else the first of them. */
  reveal(first: number, last: number): void {
    this.scroll(Math.min(first, Math.max(this.top, last - this.height + 1)) - this.top);
  }

  slice<Item>(lines: readonly Item[]): (Item | undefined)[] {
    return Array.from({ length: this.height }, (_, row) => lines[this.top + row]);
  }
}

const SIDE_BY_SIDE_FROM = 80;

/** What is under the pointer. */
export interface Hit {
  intent?: Intent;
  line?: Line;
  pane?: Pane;
}

export interface Frame {
  width: number;
  /** The most lines that it may take. */
  height: number;
  keys: KeyNames;
  editor: Canvas["editor"];
  warning?: string;
  /** When the form times out. */
  expiresAt?: number;
}

/** Lays the form out, and remembers where it put things. */
export class FormView {
  readonly page = new Pane();
  readonly preview = new Pane();
  collapsed = false;
  /** Whether the next frame scrolls to the cursor. */
  follow = false;
  private lines: Line[] = [];
  private hits: ((x: number) => Hit)[] = [];
  private hidesPreview = false;
  private hasReadOn = false;
  private shownPage = "";
  private shownSize = "";
  private shownPreview: { source: string; markdown: Markdown } | undefined;
  private shownPrompt: { source: string; markdown: Markdown } | undefined;
  private readonly theme: FormTheme;
  private readonly markdownTheme: MarkdownTheme;

  constructor(theme: FormTheme, markdownTheme: MarkdownTheme) {
    this.theme = theme;
    this.markdownTheme = markdownTheme;
  }

  invalidate(): void {
    this.shownPreview?.markdown.invalidate();
    this.shownPrompt?.markdown.invalidate();
  }

  hit(x: number, y: number): Hit {
    return this.hits[y]?.(x) ?? {};
  }

  /** Scrolls on through what is hidden of a row, or of the prompt above the first. False once all of it was shown. */
  readOn(row: number, direction: 1 | -1): boolean {
    const [first, last] = this.rangeOf(row);
    const { top, height } = this.page;
    if (direction === 1 && this.hidesPreview && last < height) return (this.hasReadOn = this.follow = true);
    const hidden = direction === 1 ? last - (top + height - 1) : top - (row === 0 ? 0 : first);
    return hidden > 0 && this.page.scroll(direction * Math.min(hidden, Math.max(1, height - 1)));
  }

  render(state: FormState, frame: Frame): string[] {
    const { theme } = this;
    const { width } = frame;
    const output: string[] = [];
    this.hits = [];
    const put = (text: string, hit: (x: number) => Hit): void => {
      output.push(truncateToWidth(text, width, ""));
      this.hits.push(hit);
    };
    const putBar = (bar: Segment[]): void =>
      put(bar.map(({ text }) => text).join(""), (x) => ({ intent: segmentAt(bar, x)?.intent }));

    if (this.collapsed) {
      put(theme.fg("accent", `? The form waits · ${frame.keys.hide ?? frame.keys.confirm} shows it`), () => ({
        intent: { type: "collapse" },
      }));
      return output;
    }
    putBar(tabBar(state, theme, width));
    const { expiresAt } = frame;
    this.putBody(state, expiresAt === undefined ? frame : { ...frame, height: frame.height - 1 }, put);
    if (expiresAt !== undefined) put(theme.fg("warning", countdownLine(expiresAt)), () => ({}));
    if (frame.warning) put(theme.fg("error", frame.warning), () => ({}));
    else putBar(hintBar(state, frame.keys, this.page.more, theme, width));
    return output;
  }

  private putBody(
    state: FormState,
    { width, height, editor, keys }: Frame,
    put: (text: string, hit: (x: number) => Hit) => void,
  ): void {
    const { theme, page, preview } = this;
    const options = state.discarding ? [] : (questionOf(state)?.options ?? []);
    const previewLines = Math.max(0, ...options.map((option) => option.preview?.split("\n").length ?? 0));
    const beside = previewLines > 0 && width >= SIDE_BY_SIDE_FROM;
    const pageWidth = beside ? Math.floor(width * 0.45) : width;
    const room = Math.max(1, height - 2);
    this.lines = pageLines(state, {
      theme,
      width: pageWidth,
      editor,
      prompt: (source) => this.promptOf(source, pageWidth),
    });
    const shown =
      previewLines > 0
        ? this.previewOf(options[state.cursor]?.preview ?? "", beside ? width - pageWidth - 3 : width)
        : [];

    // By the longest source too, so that the form seldom changes height as the cursor moves.
    const wanted = previewLines > 0 ? Math.max(previewLines, shown.length) + 1 : 0;
    const share = Math.min(wanted, Math.max(room - this.lines.length, Math.floor(room / 2)));
    // A long prompt keeps the room until the user has come to the options.
    const isAtPrompt = state.cursor === 0 && page.top === 0 && !this.hasReadOn && this.rangeOf(0)[0] >= room - share;
    this.hidesPreview = isAtPrompt && !beside && share > 0 && room >= 4;
    const under = beside || room < 4 || isAtPrompt ? 0 : share;
    page.fit(this.lines.length, Math.min(room - under, Math.max(this.lines.length, beside ? wanted : 0)));
    preview.fit(shown.length, Math.max(0, (beside ? page.height : under) - 1));
    this.follow ||= this.shownSize !== `${width} ${height}`;
    this.shownSize = `${width} ${height}`;
    this.scrollToCursor(state);

    const scrollKeys = [keys.previewUp, keys.previewDown]
      .filter(Boolean)
      .join("/")
      .replace("shift+up/shift+down", "shift+↑↓");
    const heading = theme.fg("dim", `Preview${preview.more ? ` · ${preview.more} · ${scrollKeys} scroll` : ""}`);
    const previewPane = [heading, ...preview.slice(shown).map((line) => line ?? "")];
    page.slice(this.lines).forEach((line, row) => {
      const text = line?.text ?? "";
      const whole = beside
        ? `${truncateToWidth(text, pageWidth, "", true)} ${theme.fg("border", "│")} ${previewPane[row] ?? ""}`
        : text;
      put(whole, (x) => (x < pageWidth ? { line, intent: line?.action, pane: page } : { pane: preview }));
    });
    previewPane
      .slice(0, under)
      .forEach((line, row) => put(row === 0 ? `${theme.fg("border", "── ")}${line}` : line, () => ({ pane: preview })));
  }

  private scrollToCursor({ tab, discarding, cursor, form }: FormState): void {
    const pageId = `${tab} ${String(discarding)}`;
    if (pageId !== this.shownPage) {
      // A question is read from its top; a page of buttons starts at its buttons.
      this.page.top = 0;
      this.hasReadOn = false;
      this.follow = discarding || tab === form.questions.length;
      if (this.follow) this.page.scroll(Infinity);
      this.shownPage = pageId;
    }
    if (!this.follow) return;
    const caret = this.lines.findIndex(({ text }) => text.includes(CURSOR_MARKER));
    const editorEnd = this.lines.findLastIndex(({ editorLine }) => editorLine !== undefined);
    if (caret >= 0) this.page.reveal(caret, editorEnd);
    else this.page.reveal(...this.rangeOf(cursor));
    this.follow = false;
  }

  private rangeOf(row: number): [number, number] {
    return [this.lines.findIndex((line) => line.row === row), this.lines.findLastIndex((line) => line.row === row)];
  }

  private promptOf(source: string, width: number): readonly string[] {
    if (this.shownPrompt?.source !== source) {
      // A plain question is bold, to stand out from its options. Elsewhere that would hide the author's own emphasis.
      const style = { bold: !/[\n*]/.test(source) };
      const options = { preserveOrderedListMarkers: true, preserveBackslashEscapes: true };
      const markdown = new Markdown(plainText(source).trim(), 0, 0, this.markdownTheme, style, options);
      this.shownPrompt = { source, markdown };
    }
    return this.shownPrompt.markdown.render(Math.max(4, width));
  }

  private previewOf(source: string, width: number): readonly string[] {
    if (this.shownPreview?.source !== source) {
      this.shownPreview = { source, markdown: new Markdown(plainText(source), 0, 0, this.markdownTheme) };
      this.preview.top = 0;
    }
    return this.shownPreview.markdown.render(Math.max(4, width));
  }
}
