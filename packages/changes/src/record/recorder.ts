// Looks at the files before and after each call that may change them.
import { randomUUID } from "node:crypto";
import { CALL_FILES_ENTRY } from "@pi-consort/session-model/records";
import { createPathShower, describeChanges, findNetChanges, withoutDiff } from "../review/describe.ts";
import { CLOCK_SLACK_MS, readState } from "../snapshot/file.ts";
import { type FileState, isSame, pairRenames, type Step } from "../steps.ts";
import type { Workspace } from "../workspace.ts";
import { Coverage } from "./coverage.ts";
import type { Target } from "./targets.ts";

const MAX_FILES_IN_ENTRY = 50;
/** The calls of one batch share a first look, until it is this old. Reading a few files again costs little. */
const MAX_AGE_MS = { project: 1000, files: 100 };

export interface OpenCall {
  /** The model's own call, which made this one or is this one. */
  shownOn: string;
  toolName: string;
  target: Target;
  isNested: boolean;
}

export class Recorder {
  readonly coverage: Coverage;
  /** The calls that have passed our gate and have not ended. */
  readonly open = new Map<string, OpenCall>();
  /** The id of the run that is being recorded. */
  turn = randomUUID();
  /** What that run has done so far. */
  readonly turnSteps: Step[] = [];
  private readonly workspace: Workspace;
  /** Files whose state is known more exactly than from the last snapshot. Undefined for one that is not covered. */
  private readonly exactStates = new Map<string, FileState | undefined>();
  /** When the project was last looked at for the open calls, and when the first of their files was read. */
  private lookedAt: number | undefined;
  private readAt = 0;
  private since = 0;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.coverage = new Coverage(workspace);
  }

  /** Pi runs the gates of a whole batch before any of its calls, but a nested call starts amid others. */
  async begin(id: string, call: OpenCall): Promise<void> {
    const { target, isNested } = call;
    if (target === "project") await this.coverage.waitForTree();
    await this.workspace.exclusively(async () => {
      const others = [...this.open.values()];
      if (others.length === 0) {
        this.exactStates.clear();
        this.readAt = Date.now();
        this.since = Date.now() - CLOCK_SLACK_MS;
      }
      if (!others.some((other) => other.target === "project")) this.lookedAt = undefined;
      this.open.set(id, call);
      if (target !== "project") {
        for (const path of target)
          if (!isNested || !this.exactStates.has(path)) this.exactStates.set(path, this.read(path));
      } else if (this.lookedAt === undefined) {
        this.workspace.claims.skipToEnd();
        this.lookedAt = (await this.coverage.use((tree) => tree.takeSnapshot())) && Date.now();
      }
    });
  }

  /** The calls of `batch` are about to start, and the user may have changed files while they were at the gates. */
  lookAgainNow(batch: readonly string[], wasHeld: boolean): void {
    // What a call that is already running has changed would pass for the user's work.
    if (this.open.size === 0 || [...this.open.keys()].some((id) => !batch.includes(id))) return;
    const isStale = (at: number, maxAge: number): boolean => wasHeld || Date.now() - at > maxAge;
    if (isStale(this.readAt, MAX_AGE_MS.files)) {
      for (const path of this.exactStates.keys()) this.exactStates.set(path, this.read(path));
      this.readAt = Date.now();
    }
    if (this.lookedAt === undefined || !isStale(this.lookedAt, MAX_AGE_MS.project)) return;
    this.workspace.claims.skipToEnd();
    void this.coverage.use((tree) => tree.takeSnapshotNow());
    this.lookedAt = Date.now();
  }

  async end(id: string): Promise<void> {
    const call = this.open.get(id);
    if (!call) return;
    const { pi, ctx, store, claims, exclusively } = this.workspace;
    await exclusively(async () => {
      const { target, shownOn, isNested } = call;
      const steps =
        target === "project" ? await this.findProjectSteps() : target.flatMap((path) => this.findFileSteps(path));
      this.open.delete(id);
      if (steps.length === 0) return;
      const list = store.saveList({ since: this.since, steps });
      claims.add(list);
      for (const step of steps) this.turnSteps.push(step);
      // An edit or a write shows its own diff.
      const changes = target === "project" || isNested ? await findNetChanges(store, steps) : undefined;
      const files =
        changes &&
        (await Array.fromAsync(describeChanges(store, changes.slice(0, MAX_FILES_IN_ENTRY), ctx.cwd), withoutDiff));
      pi.appendEntry(CALL_FILES_ENTRY, {
        toolCallId: shownOn,
        turn: this.turn,
        root: store.root,
        list,
        files,
        total: changes?.length,
      });
    });
  }

  private read(path: string): FileState | undefined {
    const { store, ctx } = this.workspace;
    const state = readState(path, (content) => (store.checkRoom(content.length), store.saveBlob(content)));
    if (state === undefined) this.coverage.noteLeftOut([createPathShower(store.root, ctx.cwd)(path)]);
    this.coverage.flush();
    return state;
  }

  private findFileSteps(path: string): Step[] {
    const [before, after] = [this.exactStates.get(path), this.read(path)];
    this.exactStates.set(path, after);
    this.coverage.include(path);
    return before === undefined || after === undefined || isSame(before, after) ? [] : [{ path, before, after }];
  }

  private async findProjectSteps(): Promise<Step[]> {
    if (this.lookedAt === undefined) return [];
    const found = (await this.coverage.use((tree) => tree.takeSnapshot())) ?? [];
    for (const { path, after } of await this.workspace.claims.takeNew()) this.exactStates.set(path, after);
    const named = new Set([...this.open.values()].flatMap(({ target }) => (target === "project" ? [] : target)));
    const steps = found.flatMap((step): Step | [] => {
      if (named.has(step.path)) return [];
      const known = this.exactStates.get(step.path);
      const before = known === undefined ? step.before : known;
      if (known !== undefined) this.exactStates.set(step.path, step.after);
      return isSame(before, step.after) ? [] : { ...step, before };
    });
    return pairRenames(steps);
  }
}
