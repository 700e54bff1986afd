import type { Component, TUI } from "@earendil-works/pi-tui";
import type { ToolCallRegistry } from "@pi-consort/pocket-toolcall";
import { callOf, drawCall, finalOutcome } from "./call-view.ts";
import type { Overwrites } from "./overwrites.ts";
import { type Look, overrideFor } from "./presets.ts";
import { Row } from "./row.ts";
import { Runs } from "./runs.ts";
import type { CallState, DisplaySession, Painter } from "./state.ts";

/** Pi's editor, footer and spacers, with some to spare for a widget. */
const PI_LINES = 10;

/** All of a session's rows, and what they share. */
export class Board implements Painter {
  readonly runs = new Runs();
  readonly registry: ToolCallRegistry;
  readonly overwrites: Overwrites;
  /** Go up when the settings change, and when a module does. */
  version = 0;
  wording = 0;
  private readonly rows = new Map<string, WeakRef<Row>>();
  /** The rows of the message that the model is writing, or whose calls are running. */
  private batch: Row[] | undefined;
  private readonly looks = new Map<string, Look>();
  private readonly session: DisplaySession;
  private readonly tui: TUI | undefined;

  constructor(session: DisplaySession, registry: ToolCallRegistry, overwrites: Overwrites, tui: TUI | undefined) {
    this.session = session;
    this.registry = registry;
    this.overwrites = overwrites;
    this.tui = tui;
  }

  get isFullscreen(): boolean {
    return this.tui?.mode !== "regular";
  }

  /** Pi builds its rows anew after `/tree` or a compaction, and the newest counts. */
  rowFor(call: CallState): Row {
    const row = new Row(call, this);
    this.rows.set(call.context.toolCallId, new WeakRef(row));
    this.batch?.push(row);
    return row;
  }

  rowAfter({ call }: Row): Row | undefined {
    const id = this.runs.after(call.context.toolCallId);
    return id === undefined ? undefined : this.rows.get(id)?.deref();
  }

  setBatch(isActive: boolean): void {
    this.batch = isActive ? [] : undefined;
  }

  /** A row and those after it in its batch. */
  batchFrom(row: Row): Row[] {
    const index = this.batch?.indexOf(row) ?? -1;
    return index < 0 ? [] : (this.batch?.slice(index) ?? []);
  }

  /** How many lines are sure to be on the screen, above Pi's editor and footer. */
  get linesInView(): number {
    return Math.max(2, (this.tui?.terminal.rows ?? 24) - PI_LINES);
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

  repaint(): void {
    this.looks.clear();
    this.version++;
    this.tui?.requestRender();
  }

  reword(): void {
    this.wording++;
    this.tui?.requestRender();
  }

  /** The export shows a call's slot above its result's, so the first says what was called, and the second the rest. */
  exported(call: CallState, slot: "call" | "result"): Component {
    const render = (width: number): string[] => {
      const description = slot === "call" ? this.registry.describe(callOf(call)) : { label: "", subject: "" };
      const view = {
        call,
        description,
        outcome: finalOutcome(call),
        overwrite: undefined,
        look: this.lookOf(call.name),
        open: call.context.expanded,
      };
      const lines = drawCall(view, width);
      return slot === "call" ? lines.slice(0, 1).map((line) => line.replace("●", "")) : lines;
    };
    return { render, invalidate: () => undefined };
  }
}
