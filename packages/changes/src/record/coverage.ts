// The project's snapshots, for as long as they can be had, and what the user is told when they can't.
import { setTimeout } from "node:timers/promises";
import { tell } from "@pi-consort/kit/commands/report";
import { count, messageOf } from "@pi-consort/session-model/text";
import { LIMITS } from "../limits.ts";
import { Tree } from "../snapshot/tree.ts";
import type { Workspace } from "../workspace.ts";

const MAX_NAMED = 5;

export class Coverage {
  /** Settles when the first snapshot is taken, or has failed. */
  readonly opened: Promise<void>;
  private readonly workspace: Workspace;
  private tree: Tree | undefined;
  private hasWaited = false;
  private isOpening = true;
  /** A turn that only reads loses nothing, so the user hears of a gap at the first call that it concerns. */
  private readonly untold: string[] = [];
  private readonly told = new Set<string>();
  private readonly leftOut = new Set<string>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.opened = Tree.open(workspace.store, (paths) => this.noteLeftOut(paths))
      .then(
        (tree) => void (this.tree = tree),
        (error: unknown) => this.noteFailure(error),
      )
      .finally(() => (this.isOpening = false));
  }

  /** Only the first call waits for the first snapshot, and not for long. */
  async waitForTree(): Promise<void> {
    if (this.isOpening && !this.hasWaited) {
      const waiting = new AbortController();
      await Promise.race([
        this.opened,
        setTimeout(LIMITS.waitMs, undefined, { signal: waiting.signal }).catch(() => undefined),
      ]);
      waiting.abort();
    }
    this.hasWaited = true;
    if (this.isOpening)
      this.note(
        "changes is still reading this project. Until it is done, it records only edit and write, not commands.",
      );
  }

  /** Undefined if there are no snapshots. After one failure there are none, so that no later call has to wait. */
  async use<Result>(work: (tree: Tree) => Result | Promise<Result>): Promise<Result | undefined> {
    const { tree } = this;
    try {
      return tree && (await work(tree));
    } catch (error) {
      this.noteFailure(error);
      await this.close();
      return undefined;
    } finally {
      this.flush();
    }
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

  private noteFailure(error: unknown): void {
    this.note(`changes records only edit and write here, not commands: ${messageOf(error)}.`);
  }
}
