// An editor shows a turn long after its transcript has been let go, and an undo may come at any time.
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import { UndoneTurns, type UndoState } from "@pi-consort/session-model/changes/undone";

type Describe = (state: UndoState) => Omit<ToolCallUpdate, "toolCallId">;

/** Keeps what it takes to tell the editor that a turn's calls and its summary are undone, or whole again. */
export class UndoMarks {
  private readonly undone = new UndoneTurns();
  private readonly byTurn = new Map<string, Map<string, Describe>>();

  add(turn: string | undefined, toolCallId: string, describe: Describe): void {
    if (turn === undefined) return;
    this.byTurn.set(turn, (this.byTurn.get(turn) ?? new Map<string, Describe>()).set(toolCallId, describe));
  }

  /** Takes the branch's next entry. Gives undefined unless it undoes or redoes a turn. */
  read(entry: unknown): ToolCallUpdate[] | undefined {
    const turns = this.undone.read(entry);
    if (turns.length === 0) return undefined;
    return turns.flatMap((turn) =>
      Array.from(this.byTurn.get(turn) ?? [], ([toolCallId, describe]) => ({
        toolCallId,
        ...describe(this.undone.stateOf(turn)),
      })),
    );
  }
}
