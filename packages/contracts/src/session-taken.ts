import { isRecord } from "./shape.ts";

/** Asks whether another Pi has the session open, so that this one is about to quit and must store nothing in it. */
export const SESSION_TAKEN_CHANNEL = "pi-consort:session-taken";

export interface SessionTakenQuery {
  /** Pi's context. */
  ctx: unknown;
  /** Called before `emit` returns, if another Pi has it. */
  taken(): void;
}

export function isSessionTakenQuery(value: unknown): value is SessionTakenQuery {
  return isRecord(value) && isRecord(value.ctx) && typeof value.taken === "function";
}
