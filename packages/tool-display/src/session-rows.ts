import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Component, TUI } from "@earendil-works/pi-tui";
import { type FollowedSession, followSession } from "@pi-consort/kit/calls/follow-session";
import type { ToolCallRegistry } from "@pi-consort/call-wording";
import { Branch } from "@pi-consort/session-model/branch";
import type { CallItem, Item } from "@pi-consort/session-model/items";
import { describeFromPi, describeRow, drawCall } from "./call-view.ts";
import { overrideFor } from "./overrides.ts";
import { canRedraw, countLinesInView } from "./pi-workarounds/viewport.ts";
import type { Look } from "./presets.ts";
import { Row, type RowHost } from "./row.ts";
import type { CallState, DisplaySession, Painter } from "./state.ts";

const TICK_MS = 1000;
const NO_WORDS = { label: "", subject: "" };

/** All of a session's rows, and what they share. */
export class SessionRows implements Painter, RowHost {
  readonly registry: ToolCallRegistry;
  version = 0;
  wording = 0;
  /** By the index of their item. Pi builds its rows anew after `/tree` or a compaction, and the newest counts. */
  private readonly rows = new Map<number, WeakRef<Row>>();
  private readonly runningIndexes = new Set<number>();
  private clock: NodeJS.Timeout | undefined;
  /** The rows of the message that the model is writing, or whose calls are running. */
  private batch: Row[] | undefined;
  private readonly looks = new Map<string, Look>();
  private readonly session: DisplaySession;
  private readonly branch = new Branch(
    (item, index) => this.noteChange(item, index),
    () => this.rows.clear(),
  );
  private readonly followed: FollowedSession;
  private readonly tui: TUI | undefined;
  /** Read again for each answer, since tools may register late. */
  private readingTools: Set<string> | undefined;
  private isClosed = false;
  private readonly sessionManager: ExtensionContext["sessionManager"];
  private leaf: string | null = null;

  constructor(session: DisplaySession, ctx: ExtensionContext, registry: ToolCallRegistry, tui: TUI | undefined) {
    this.session = session;
    this.registry = registry;
    this.tui = tui;
    this.sessionManager = ctx.sessionManager;
    this.followed = followSession(session.pi, ctx, this.branch);
  }

  get isFullscreen(): boolean {
    return this.tui?.mode !== "regular";
  }

  countLinesInView(isAsking: boolean): number {
    return countLinesInView(this.tui, isAsking ? "dialog" : "editor");
  }

  rowFor(call: CallState): Row {
    const row = new Row(call, this);
    row.findItem();
    this.batch?.push(row);
    return row;
  }

  catchUp(): void {
    const leaf = this.sessionManager.getLeafId();
    if (leaf === this.leaf || this.isClosed) return;
    this.leaf = leaf;
    this.followed.catchUp();
  }

  locate(row: Row): number | undefined {
    if (this.isClosed) return row.index;
    this.followed.catchUp();
    if (row.index !== undefined) return row.index;
    const index = this.findIndex(row.call);
    if (index !== undefined) this.rows.set(index, new WeakRef(row));
    return index;
  }

  itemAt(index: number | undefined): CallItem | undefined {
    return this.branch.transcript.callAt(index);
  }

  rowAfter({ index }: Row): Row | undefined {
    const { items } = this.branch.transcript;
    let next = (index ?? items.length) + 1;
    while (items[next]?.type === "thinking") next++;
    return items[next]?.type === "call" ? this.rows.get(next)?.deref() : undefined;
  }

  setBatch(isActive: boolean): void {
    // Pi says no more of a call whose answer ended in an error, and stores that answer only after its last word.
    for (const row of this.batch ?? []) if (row.index === undefined) row.findItem();
    this.readingTools = undefined;
    this.batch = isActive ? [] : undefined;
  }

  batchFrom(row: Row): Row[] {
    const index = this.batch?.indexOf(row) ?? -1;
    return index < 0 ? [] : (this.batch?.slice(index) ?? []);
  }

  lookOf(name: string): Look {
    const { look, tools } = this.session.settings;
    let own = this.looks.get(name);
    if (!own) {
      const override = overrideFor(tools, name);
      // Whoever asks for a tool's output wants to see it.
      this.looks.set(name, (own = { ...look, ...(override.outputLines && { fold: false }), ...override }));
    }
    return own;
  }

  /** "Used delete_file" would hide what was deleted, so the user, the tool or its module must vouch for it. */
  toolFolds(item: CallItem): boolean {
    const { pi, settings } = this.session;
    if (this.isClosed) return false;
    if (overrideFor(settings.tools, item.name).fold === true) return true;
    if (this.registry.summarize([item]) !== `Used ${item.name}`) return true;
    this.readingTools ??= new Set(
      pi.getAllTools().flatMap(({ name, annotations }) => (annotations?.readOnlyHint ? [name] : [])),
    );
    return this.readingTools.has(item.name);
  }

  repaint(): void {
    this.looks.clear();
    this.version++;
    this.tui?.requestRender();
  }

  reword(): void {
    this.wording++;
    this.tui?.requestRender();
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.clock);
  }

  /** The export shows a call's slot above its result's, so the first says what was called, and the second the rest. */
  exported(call: CallState, slot: "call" | "result"): Component {
    const render = (width: number): string[] => {
      const stored = this.itemAt(this.branch.transcript.indexesOf(call.context.toolCallId).at(-1));
      const item =
        slot === "result" && stored && stored.result?.details === call.result?.details ? stored : describeFromPi(call);
      const description = slot === "call" ? describeRow(call, this.registry) : NO_WORDS;
      const lines = drawCall({ call, item, description, host: this, open: call.context.expanded }, width);
      return slot === "call" ? lines.slice(0, 1).map((line) => line.replace("●", "")) : lines;
    };
    return { render, invalidate: () => undefined };
  }

  denial(call: CallState): Component | undefined {
    if (!this.isClosed) this.followed.catchUp();
    const stored = this.itemAt(this.findIndex(call));
    if (stored?.status !== "denied") return undefined;
    const item = { ...stored, result: call.result && stored.result };
    const view = { call, item, description: NO_WORDS, host: this, open: false };
    return { render: (width) => drawCall(view, width), invalidate: () => undefined };
  }

  private findIndex({ context, result }: CallState): number | undefined {
    const { transcript } = this.branch;
    const indexes = transcript.indexesOf(context.toolCallId);
    // While a call streams, its id may still stand for an earlier call.
    return (
      indexes.findLast((one) => transcript.callAt(one)?.args === context.args) ??
      (context.executionStarted || result ? indexes.at(-1) : undefined)
    );
  }

  private noteChange(item: Item, index: number | undefined): void {
    if (item.type !== "call" || index === undefined) return;
    if (item.status === "running") this.runningIndexes.add(index);
    else this.runningIndexes.delete(index);
    if (this.runningIndexes.size > 0) this.clock ??= setInterval(() => this.tick(), TICK_MS).unref();
    else this.clock = void clearInterval(this.clock);
    const row = this.rows.get(index)?.deref();
    if (!row) return;
    row.call.revision++;
    this.tui?.requestRender();
  }

  private tick(): void {
    for (const index of this.runningIndexes) {
      const row = this.rows.get(index)?.deref();
      if (!row || !canRedraw(this.tui, row.headerLine)) continue;
      row.advanceClock(Date.now());
      this.tui?.requestRender();
    }
  }
}
