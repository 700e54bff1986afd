import type { EventBus, Guarded, Payload } from "./bus.ts";
import { CHANGES_CHANNEL, CHANGES_COVERAGE_CHANNEL, isChangesCoverage, isChangesResult } from "./changes.ts";
import { isXaiToolsMenuResult, XAI_TOOLS_MENU_CHANNEL } from "./xai-tools.ts";

const ANSWER_GUARDS = {
  [CHANGES_CHANNEL]: isChangesResult,
  [CHANGES_COVERAGE_CHANNEL]: isChangesCoverage,
  [XAI_TOOLS_MENU_CHANNEL]: isXaiToolsMenuResult,
};

/** A channel whose payload has a `done` callback. */
export type RequestChannel = keyof typeof ANSWER_GUARDS;
export type Answer<C extends RequestChannel> = Guarded<(typeof ANSWER_GUARDS)[C]>;

type WithoutDone<Request> = Request extends unknown ? Omit<Request, "done"> : never;

export type RequestOutcome<Value> =
  | { status: "answered"; answer: Value }
  | { status: "no-listener" | "timeout" | "invalid-answer" | "aborted" };

export interface RequestOptions {
  /** How long a listener has to answer. Default: 5,000. At most `MAX_REQUEST_TIMEOUT_MS`. */
  timeoutMs?: number;
  /** How long to wait for a listener that has not yet read the request when `emit` returns. Default: 0. */
  graceMs?: number;
  signal?: AbortSignal;
}

export const MAX_REQUEST_TIMEOUT_MS = 600_000;

function checkWait(name: string, ms: number): void {
  if (!(ms >= 0 && ms <= MAX_REQUEST_TIMEOUT_MS)) {
    throw new RangeError(`${name} must be between 0 and ${MAX_REQUEST_TIMEOUT_MS}, not ${ms}`);
  }
}

/** A copy that tells when any field is read. The bus can't count its listeners, but they give themselves away. */
function watched(fields: object, onRead: () => void): object {
  const copy = {};
  for (const [key, initial] of Object.entries(fields)) {
    let value: unknown = initial;
    Object.defineProperty(copy, key, {
      enumerable: true,
      configurable: true,
      get: () => (onRead(), value),
      set: (next: unknown) => void (value = next),
    });
  }
  return copy;
}

/** Emits `fields` with a `done` callback, and resolves with the first answer or the reason that none came. */
export function request<C extends RequestChannel>(
  bus: EventBus,
  channel: C,
  fields: WithoutDone<Payload<C>>,
  { timeoutMs = 5000, graceMs = 0, signal }: RequestOptions = {},
): Promise<RequestOutcome<Answer<C>>> {
  checkWait("timeoutMs", timeoutMs);
  checkWait("graceMs", graceMs);
  if (signal?.aborted) return Promise.resolve({ status: "aborted" });

  const timers: ReturnType<typeof setTimeout>[] = [];
  let abort = (): void => undefined;
  return new Promise<RequestOutcome<Answer<C>>>((resolve) => {
    let heard = false;
    const done = (answer: unknown): void => {
      const valid = ANSWER_GUARDS[channel](answer);
      resolve(valid ? { status: "answered", answer: answer as Answer<C> } : { status: "invalid-answer" });
    };
    const endIfUnheard = (): void => (heard ? undefined : resolve({ status: "no-listener" }));
    abort = () => resolve({ status: "aborted" });
    signal?.addEventListener("abort", abort);

    bus.emit(
      channel,
      watched({ ...fields, done }, () => (heard = true)),
    );
    if (graceMs === 0) endIfUnheard();
    else timers.push(setTimeout(endIfUnheard, graceMs));
    timers.push(setTimeout(resolve, timeoutMs, { status: "timeout" } as const));
  }).finally(() => {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", abort);
  });
}
