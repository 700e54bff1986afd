// The project's snapshots, for as long as they can be had, and what the user is told when they can't.
import { setTimeout } from "node:timers/promises";
import { tell } from "@pi-consort/kit/commands/report";
import { count, messageOf } from "@pi-consort/session-model/text";
import { LIMITS } from "../limits.ts";
import { Tree } from "../snapshot/tree.ts";
import type { Step } from "../steps.ts";
import type { Workspace } from "../workspace.ts";

const MAX_NAMED = 5;

export class Coverage {
  /** Settles when the first snapshot is taken, or has failed. */
  readonly opened: Promise<void>;
  private readonly workspace: Workspace;
  private tree: Tree | undefined;
  private hasWaited = false;
  private failure = "the project is still being read";
  /** A turn that only reads loses nothing, so the user hears of a gap at the first call that it concerns. */
  private readonly untold: string[] = [];
  private readonly told = new Set<string>();
  private readonly leftOut = new Set<string>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.opened = Tree.open(workspace.store, (paths) => this.noteLeftOut(paths)).then(
      (tree) => void (this.tree = tree),
      (error: unknown) => void (this.failure = messageOf(error)),
    );
  }

  /** The steps since the last snapshot. Rejects with the reason if there can be none. */
  async takeSnapshot(): Promise<Step[]> {
    if (!this.hasWaited) await Promise.race([this.opened, setTimeout(LIMITS.waitMs, undefined, { ref: false })]);
    this.hasWaited = true;
    return this.requireTree()
      .takeSnapshot()
      .finally(() => this.flush());
  }

  /** For an event whose handler Pi does not await. */
  takeSnapshotNow(): void {
    this.requireTree().takeSnapshotNow();
  }

  include(path: string): void {
    void this.opened.then(() => this.tree?.include(path));
  }

  noteLeftOut(paths: readonly string[]): void {
    const news = paths.filter((path) => !this.leftOut.has(path));
    for (const path of news) this.leftOut.add(path);
    const more = news.length > MAX_NAMED ? ` and ${count(news.length - MAX_NAMED, "other")}` : "";
    if (news.length > 0)
      this.note(
        `changes does not record what is too large, so /undo won't cover ${news.slice(0, MAX_NAMED).join(", ")}${more}.`,
      );
  }

  note(text: string): void {
    if (!this.told.has(text)) this.untold.push(text);
    this.told.add(text);
  }

  flush(): void {
    if (this.untold.length > 0) tell(this.workspace.ctx, this.untold.splice(0).join("\n"), "warning");
  }

  async close(): Promise<void> {
    await this.opened;
    const { tree } = this;
    this.tree = undefined;
    await tree?.close();
  }

  private requireTree(): Tree {
    if (!this.tree) throw new Error(this.failure);
    return this.tree;
  }
}
