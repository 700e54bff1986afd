// The life of a call, from Pi's first word of it to its end.

/**
 * - `gated`: the `tool_call` handlers are looking at it.
 * - `held`: one of them waits for the user.
 * - `cleared`: it has passed them all, and starts when the rest of its batch has.
 */
type Phase = "gated" | "held" | "cleared" | "running" | "ended";

export interface Call {
  toolCallId: string;
  toolName: string;
  parentToolCallId?: string | undefined;
  /** The model's own call, which made this one or is this one. */
  outermostId: string;
  /** Undefined until the call has passed this extension's own gate. */
  input?: Record<string, unknown>;
  phase: Phase;
  /** What a view shows. A running call may wait for the user, and one that has probably started does not wait. */
  isWaiting: boolean;
}

/** The calls that start together, in their order. Those of one answer are a batch, and a nested call is its own. */
export type Batch = readonly Call[];

export type CallEvent = { toolCallId: string } & (
  | ({ type: "arrived" } & Pick<Call, "toolName" | "parentToolCallId" | "outermostId">)
  | { type: "admitted"; input: Record<string, unknown> }
  | { type: "held" | "released" | "cleared" | "started" | "probably-started" | "ended" }
);

export const isAtGates = ({ phase }: Call): boolean => phase === "gated" || phase === "held";

export function reduceBatch(batch: Batch, event: CallEvent): Batch {
  const open = batch.filter(({ phase }) => phase !== "ended");
  const subject = open.find(({ toolCallId }) => toolCallId === event.toolCallId);
  const change = (own: Partial<Call>, others: Partial<Call> = {}): Batch =>
    open.map((call) => ({ ...call, ...(call === subject ? own : others) }));
  const all = (changes: Partial<Call>): Batch => change(changes, changes);

  if (event.type === "arrived") {
    const { toolCallId, toolName, parentToolCallId, outermostId } = event;
    const call: Call = { toolCallId, toolName, parentToolCallId, outermostId, phase: "gated", isWaiting: true };
    // Pi turns to a call only when the one before it has passed its gates, and has not started.
    return [...all({ phase: "cleared", isWaiting: true }), call];
  }
  if (!subject) return open;
  switch (event.type) {
    case "admitted":
      return change({ input: event.input });
    case "held":
      return isAtGates(subject)
        ? change({ phase: "held", isWaiting: true }, { isWaiting: true })
        : change({ isWaiting: true });
    case "released":
      return change(isAtGates(subject) ? { phase: "gated" } : { isWaiting: subject.phase !== "running" });
    case "cleared":
      return change(isAtGates(subject) ? { phase: "cleared" } : {});
    case "started":
      return subject.phase === "running" ? open : all({ phase: "running", isWaiting: false });
    case "probably-started":
      return open.some(({ phase }) => phase === "held" || phase === "running") ? open : all({ isWaiting: false });
    case "ended":
      return change({ phase: "ended" });
  }
}

/** The calls that can still be kept from running. Once the gates are through, the first has started, if no other. */
export function findUnstarted(batch: Batch): Call[] {
  const waiting = batch.filter(({ phase }) => phase !== "running" && phase !== "ended");
  const hasLeftGates = batch.every(({ phase }) => phase === "cleared");
  return hasLeftGates ? waiting.slice(1) : waiting;
}
