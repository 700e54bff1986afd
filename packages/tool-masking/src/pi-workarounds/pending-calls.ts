/**
 * Pi clears every call of a parallel batch first and then starts them in order, with no hook in between. This
 * knows which cleared calls may not have started yet, since one before them could still switch them off.
 */
export class PendingBatch {
  private readonly cleared = new Map<string, string>();

  add(callId: string, toolName: string): void {
    this.cleared.set(callId, toolName);
  }

  /** A call that something else refused. */
  drop(callId: string): void {
    this.cleared.delete(callId);
  }

  /** Any sign of a running call means that they have all started. */
  started(): void {
    this.cleared.clear();
  }

  /** The tools of the calls that wait behind another. */
  get waiting(): string[] {
    return [...this.cleared.values()].slice(1);
  }
}
