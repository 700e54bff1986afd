import type { TuiMouseEvent, TuiMouseEventResult } from "@earendil-works/pi-tui";
import { count } from "@pi-consort/session-model/text";
import type { ToolCallRegistry } from "@pi-consort/call-wording";
import { type CallItem, isOpen } from "@pi-consort/session-model/items";
import { callOf, describeFromPi, describeRow, drawCall, type RowDescription } from "./call-view.ts";
import { canFold } from "./folding.ts";
import { drawHeader } from "./header.ts";
import { clip } from "./lines.ts";
import { paletteOf } from "./palette.ts";
import type { Look } from "./presets.ts";
import type { CallState, Drawn } from "./state.ts";

const NO_LINES: readonly string[] = [];

/** A string that was built with `+` keeps all of its pieces alive, at several times its size. */
const flattened = (lines: string[]): string[] => lines.join("\n").split("\n");

/** A value that is worked out again only when its key changes. */
class Memo<Value> {
  private key: string | undefined;
  private value!: Value;

  get(key: string, compute: () => Value): Value {
    if (key !== this.key) [this.key, this.value] = [key, compute()];
    return this.value;
  }
}

/** What a row needs of the session around it. */
export interface RowHost {
  readonly registry: ToolCallRegistry;
  /** These go up when the settings change, and when a module does. */
  readonly version: number;
  readonly wording: number;
  readonly isFullscreen: boolean;
  countLinesInView(isAsking: boolean): number;
  /** Reads new entries. No event tells an extension of one, such as an undo's, but Pi draws a frame after it. */
  catchUp(): void;
  /** The index of a row's item, once the session holds it. */
  locate(row: Row): number | undefined;
  itemAt(index: number | undefined): CallItem | undefined;
  /** The next call's row, if nothing but thinking stands between them. */
  rowAfter(row: Row): Row | undefined;
  /** A row and those after it in its batch. */
  batchFrom(row: Row): Row[];
  lookOf(name: string): Look;
  /** Whether a call of another author's tool may fold. */
  toolFolds(item: CallItem): boolean;
}

/**
 * One call on the screen. Pi puts a blank line before every row that draws anything, so the first row of a fold
 * draws them all, and the others draw nothing.
 */
export class Row implements Drawn {
  readonly call: CallState;
  index: number | undefined;
  /** Its first line, as last drawn. */
  headerLine = "";
  private readonly host: RowHost;
  private readonly unstoredItems = new Memo<CallItem>();
  private readonly descriptions = new Memo<RowDescription>();
  private readonly foldability = new Memo<boolean>();
  private readonly ownLines = new Memo<string[]>();
  private readonly foldLines = new Memo<string[]>();
  /** Set by an earlier row that has drawn this one, just before. */
  private isDrawnByLeader = false;
  /** The rows that each line of an open fold belongs to. */
  private owners: Row[] = [];
  private leadsFold = false;
  private foldIsOpen = false;
  private isFlipped = false;
  private wasExpanded: boolean;
  private wording = 0;
  /** The time that its clock shows, which stands still while the row has scrolled away. */
  private now = 0;

  constructor(call: CallState, host: RowHost) {
    this.call = call;
    this.host = host;
    this.wasExpanded = call.context.expanded;
  }

  findItem(): void {
    const index = this.host.locate(this);
    if (index !== this.index) this.call.revision++;
    this.index = index;
  }

  advanceClock(now: number): void {
    this.now = now;
    this.call.revision++;
  }

  render(width: number): readonly string[] {
    const isHidden = this.isDrawnByLeader;
    this.isDrawnByLeader = false;
    if (isHidden || width < 1) return NO_LINES;
    this.host.catchUp();
    const members = this.foldFromHere();
    const pad = width > 20 ? Math.min(this.call.context.outputPad, 4) : 0;
    const pending = this.host.isFullscreen || this.hasEnded ? [] : this.host.batchFrom(this);
    if (pending.length > 0) return this.drawPending(pending, pad, width - 2 * pad);
    this.leadsFold = members.length > 1;
    if (!this.leadsFold) return this.lines(pad, width - 2 * pad);
    for (const member of members) member.isDrawnByLeader = member !== this;
    const revisions = members.reduce((sum, member) => sum + member.call.revision, 0);
    const key = `${width} ${members.length} ${revisions} ${this.host.version} ${this.host.wording}`;
    return this.foldLines.get(key, () => this.drawFold(members, pad, width - 2 * pad));
  }

  handleMouse({ type, button, y }: TuiMouseEvent): TuiMouseEventResult | undefined {
    if (type !== "click" || button !== "left") return undefined;
    const target = this.leadsFold ? this.owners[y - 1] : this;
    if (target) target.isFlipped = !target.isFlipped;
    else this.foldIsOpen = !this.foldIsOpen;
    (target ?? this).call.revision++;
    return { handled: true };
  }

  private get item(): CallItem {
    const { call, host } = this;
    const stored = host.itemAt(this.index);
    const piHasResult = call.result !== undefined && !call.context.isPartial;
    const fromPi = (): CallItem =>
      this.unstoredItems.get(piHasResult ? "final" : String(call.revision), () => describeFromPi(call));
    if (stored?.id !== call.context.toolCallId || (piHasResult && isOpen(stored.status))) return fromPi();
    // Pi shows a model's error nowhere but in the rows of the calls that it cut short.
    return piHasResult && !stored.result ? { ...stored, result: fromPi().result } : stored;
  }

  private get hasEnded(): boolean {
    return !isOpen(this.item.status);
  }

  /** Pi's expand key overrules every click before it. */
  private get isUnfolded(): boolean {
    const { expanded } = this.call.context;
    if (expanded !== this.wasExpanded) [this.wasExpanded, this.isFlipped, this.foldIsOpen] = [expanded, false, false];
    return expanded !== this.isFlipped;
  }

  private get folds(): boolean {
    const { name, context } = this.call;
    return (
      !context.expanded &&
      this.host.lookOf(name).fold &&
      this.foldability.get(`${this.call.revision} ${this.host.version} ${this.host.wording}`, () =>
        canFold(this.item, (item) => this.host.toolFolds(item)),
      )
    );
  }

  private foldFromHere(): Row[] {
    const members: Row[] = [];
    let next = this.host.isFullscreen ? this.host.rowAfter(this) : undefined;
    if (next && this.folds) for (members.push(this); next?.folds; next = this.host.rowAfter(next)) members.push(next);
    return members;
  }

  private lines(indent: number, width: number): string[] {
    const { host, call, item, hasEnded, isUnfolded: open } = this;
    // In regular mode, new wording for a finished row would clear the scrollback.
    if (host.isFullscreen || !hasEnded) this.wording = host.wording;
    return this.ownLines.get(`${indent} ${width} ${call.revision} ${host.version} ${this.wording}`, () => {
      const describe = (): RowDescription => describeRow(call, host.registry);
      const description =
        callOf(call).streaming && !hasEnded ? describe() : this.descriptions.get(String(this.wording), describe);
      const runningMs = this.now - (item.startedAt ?? this.now);
      const margin = " ".repeat(indent);
      const view = { call, item, description, runningMs, host, open };
      const lines = flattened(drawCall(view, width).map((line) => margin + line));
      this.headerLine = lines[0] ?? "";
      return lines;
    });
  }

  /**
   * In regular mode, a change to a line that has scrolled away clears the scrollback. So the first unfinished call
   * draws the rest of its batch within the screen, and each takes its own place once all before it are done.
   */
  private drawPending(rows: Row[], pad: number, width: number): string[] {
    for (const row of rows) row.isDrawnByLeader = row !== this;
    const room = this.host.countLinesInView(
      rows.some((row) => row.call.context.executionStarted && row.item.status === "waiting"),
    );
    const drawn = rows.map((row) => row.lines(pad, width));
    if (drawn.reduce((lines, { length }) => lines + length, 0) <= room) return drawn.flat();
    // The one that started last may be waiting for approval.
    const focus = Math.max(
      0,
      rows.findLastIndex((row) => row.call.context.executionStarted && !row.hasEnded),
    );
    const whole = drawn[focus]?.slice(0, room - 1) ?? [];
    const others = drawn.flatMap((lines, index) => (index === focus ? [] : lines.slice(0, 1)));
    const shown = others.slice(0, room - 1 - whole.length);
    const note = paletteOf(this.call.theme).ink.quiet(
      clip(`… ${count(others.length - shown.length, "more call")}`, width),
    );
    return [
      ...shown.slice(0, focus),
      ...whole,
      ...shown.slice(focus),
      ...(shown.length < others.length ? [" ".repeat(pad) + note] : []),
    ];
  }

  private drawFold(members: Row[], pad: number, width: number): string[] {
    const label = this.host.registry.summarize(members.map(({ call }) => callOf(call)));
    const status = this.foldIsOpen ? "unfolded" : "folded";
    const { text } = drawHeader({ status, label, subject: "", outcome: "" }, paletteOf(this.call.theme), width);
    const indent = width > 30 ? 2 : 0;
    const shown = this.foldIsOpen
      ? members.flatMap((row) => row.lines(pad + indent, width - indent).map((line) => ({ row, line })))
      : [];
    this.owners = shown.map(({ row }) => row);
    return [" ".repeat(pad) + text, ...shown.map(({ line }) => line)];
  }
}
