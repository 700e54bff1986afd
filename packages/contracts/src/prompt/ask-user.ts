import { findPromptProblem } from "./check-prompt.ts";
import { emitIfLive, onPromptMessage, type PromptHost, send, sendAndCollect, shutdownSignal } from "./connection.ts";
import type { Prompt, PromptAnswer, PromptReply } from "./kinds.ts";
import { type PromptDialogs, showInDialogs } from "./dialogs.ts";
import type { AskInput } from "../ask.ts";
import { CALL_STATUS_CHANNEL, type CallStatusEvent } from "../calls.ts";
import type { PromptMessage } from "./messages.ts";
import { readReply } from "./read-reply.ts";
import { type AnswerReceipt, askUntilAccepted } from "./surface.ts";

/** The surface's name when the user replied in the asker's own view or in Pi's dialogs. */
export const PI_SURFACE = "pi";

/** The part of `ctx` that prompts need. */
export interface PromptContext {
  hasUI: boolean;
  ui: PromptDialogs;
  signal?: AbortSignal | undefined;
}

export type PromptOutcome<Asked extends Prompt = Prompt> =
  | { status: "answered"; answer: PromptAnswer<Asked>; surface: string }
  | { status: "cancelled"; surface: string; unsent?: Record<string, AskInput> }
  | { status: "aborted" | "shutdown" | "no_ui"; timedOut?: true }
  | { status: "failed"; error: unknown };

/** What a view needs to show an open prompt. */
export interface PromptView<Asked extends Prompt = Prompt> {
  /**
   * It has `expiresAt` while its timeout runs, and a form's valid answers after a refusal. It is not `requested` if it
   * had to wait for its turn, or was asked for on another surface.
   */
  prompt: Asked;
  /** Says that the user has started to answer, which stops the timeout. */
  answering: () => void;
}

export interface AskUserOptions<Asked extends Prompt = Prompt> {
  /** Closes the prompt. So do `ctx.signal` and the session's end. */
  signal?: AbortSignal | undefined;
  /** Closes it as `aborted`, with `timedOut`, if nobody starts to answer this long after it opens. Default: never. */
  timeoutMs?: number | undefined;
  /** Your own view, through `ctx.ui`. It must close when `signal` aborts. Default: Pi's dialogs. */
  show?(signal: AbortSignal, view: PromptView<Asked>): Promise<PromptReply<Asked>>;
  /** Gives the reason to refuse an answer that has the right shape. The prompt then stays open. */
  validate?(answer: PromptAnswer<Asked>): string | undefined;
  /** The prompt's turn has come, and someone can be asked. */
  onOpen?(id: string): void;
  /** Follows `onOpen` exactly once: before the next prompt opens, and on shutdown while `pi` still works. */
  onClose?(outcome: PromptOutcome<Asked>): void;
}

/**
 * Shows a prompt in Pi and on every attached surface, once those before it have closed. The first valid answer wins.
 * Rejects if the prompt is malformed.
 */
export async function askUser<Asked extends Prompt>(
  pi: PromptHost,
  ctx: PromptContext,
  prompt: Asked,
  options: AskUserOptions<Asked> = {},
): Promise<PromptOutcome<Asked>> {
  const problem = findPromptProblem(prompt);
  if (problem) throw new TypeError(`Nothing was asked, because ${problem}.`);
  const plain = JSON.parse(JSON.stringify(prompt)) as Prompt;
  // `readReply` lets through only the answer of this prompt's kind.
  return new PendingPrompt(pi, ctx, plain, options).ask() as Promise<PromptOutcome<Asked>>;
}

/** The asker's side of one prompt, from its place in the queue to its close. */
class PendingPrompt {
  private readonly id = crypto.randomUUID();
  private readonly pi: PromptHost;
  private readonly ctx: PromptContext;
  private readonly prompt: Prompt;
  private readonly options: AskUserOptions;
  private readonly result = Promise.withResolvers<PromptOutcome>();
  private readonly closed = new AbortController();
  private stage: "queued" | "open" | "closed" = "queued";
  /** The ids of the prompts that must close first. */
  private readonly ahead = new Set<string>();
  /** The surfaces that show it, and whether each uses Pi's UI. */
  private readonly surfaces = new Map<string, boolean>();
  /** Set while the asker's view or Pi's dialogs are up. */
  private ownView: AbortController | undefined;
  /** The change that is being made, and those that wait for it. */
  private readonly changes: (() => void)[] = [];
  private timeout: ReturnType<typeof setTimeout> | undefined;
  private hasReachedUser = false;
  private isHoldingCall = false;
  private hasAskedToDraw = false;
  /** Even if it was requested, the user at the terminal does not expect it now. */
  private isUnexpected = false;

  constructor(pi: PromptHost, ctx: PromptContext, prompt: Prompt, options: AskUserOptions) {
    this.pi = pi;
    this.ctx = ctx;
    this.prompt = prompt;
    this.options = options;
  }

  ask(): Promise<PromptOutcome> {
    const { pi, id, closed } = this;
    const shutdown = shutdownSignal(pi);
    const stop = AbortSignal.any([shutdown, this.ctx.signal, this.options.signal].filter((one) => one !== undefined));
    const stopped = (): PromptOutcome => ({ status: shutdown.aborted ? "shutdown" : "aborted" });
    if (stop.aborted) return Promise.resolve(stopped());
    stop.addEventListener("abort", () => this.step(() => this.close(stopped())), { signal: closed.signal });

    for (const reply of sendAndCollect(pi, { type: "queue", id })) if (reply.type === "ahead") this.ahead.add(reply.id);
    this.isUnexpected = this.ahead.size > 0;
    const stopListening = onPromptMessage(pi, (message) => {
      if (message.type === "queue") send(pi, { type: "ahead", id });
      else this.step(() => this.receive(message));
    });
    closed.signal.addEventListener("abort", stopListening);
    this.step(() => (this.ahead.size > 0 ? this.holdCall() : this.open()));
    return this.result.promise;
  }

  /**
   * Makes one change at a time. The bus is synchronous, so a reply can arrive while other listeners have yet to hear
   * the message that caused it. Handled at once, it could have a surface hear `close` before `open`.
   */
  private step(change: () => void): void {
    if (this.changes.push(change) > 1) return;
    for (const next of this.changes) {
      try {
        if (this.stage !== "closed") next();
      } catch (error) {
        this.close({ status: "failed", error });
      }
    }
    this.changes.length = 0;
  }

  private receive(message: PromptMessage): void {
    if (message.type === "close") return this.moveUp(message.id, message.status === "shutdown");
    if (this.stage !== "open") return;
    if (message.type === "attach") return this.announce("open");
    if (message.id !== this.id) return;
    if (message.type === "answer") {
      const { surface } = message;
      const reason = this.accept(message.answer, surface);
      if (reason) send(this.pi, { type: "refused", id: this.id, surface, reason });
    } else if (message.type === "answering") {
      this.stopTimeout();
    } else if (message.type === "shown") {
      this.surfaces.set(message.surface, message.usesPiUi === true);
      this.isUnexpected ||= message.hasUser === true;
      this.reachUser();
      if (message.usesPiUi) this.closeOwnView();
    } else if (message.type === "declined") {
      this.surfaces.delete(message.surface);
      this.keepAnswerable();
    }
  }

  private moveUp(closedId: string, isShutdown: boolean): void {
    if (!this.ahead.delete(closedId)) return;
    // Otherwise it would flash up before this extension's own shutdown handler runs.
    if (isShutdown) this.close({ status: "shutdown" });
    // Not at once: some surfaces have yet to hear that close.
    else if (this.ahead.size === 0) queueMicrotask(() => this.step(() => this.open()));
  }

  private startTimeout(): void {
    const { timeoutMs } = this.options;
    if (!timeoutMs) return;
    this.prompt.expiresAt = Date.now() + timeoutMs;
    this.timeout = setTimeout(() => this.step(() => this.close({ status: "aborted", timedOut: true })), timeoutMs);
  }

  private stopTimeout(): void {
    clearTimeout(this.timeout);
    delete this.prompt.expiresAt;
  }

  private open(): void {
    this.startTimeout();
    if (this.ctx.hasUI) this.reachUser();
    this.stage = "open";
    this.announce("open");
  }

  private announce(type: "open" | "draw"): void {
    send(this.pi, { type, id: this.id, prompt: structuredClone(this.prompt) });
    // This step comes after those for the replies.
    this.step(() => this.keepAnswerable());
  }

  private reachUser(): void {
    if (this.hasReachedUser) return;
    this.hasReachedUser = true;
    this.holdCall();
    this.options.onOpen?.(this.id);
  }

  /** Sees to it that exactly one party shows the prompt in Pi's UI, or without one, that some surface does. */
  private keepAnswerable(): void {
    if (!this.ctx.hasUI) return this.surfaces.size > 0 ? undefined : this.close({ status: "no_ui" });
    if (this.ownView || [...this.surfaces.values()].includes(true)) return;
    if (!this.options.show && !this.hasAskedToDraw) {
      this.hasAskedToDraw = true;
      return this.announce("draw");
    }
    const { signal } = (this.ownView = new AbortController());
    this.showOwnView(signal).catch((error: unknown) => {
      if (!signal.aborted) this.close({ status: "failed", error });
    });
  }

  private showOwnView(signal: AbortSignal): Promise<void> {
    const { pi, id, ctx, options } = this;
    const answering = (): void => {
      if (this.prompt.expiresAt !== undefined) send(pi, { type: "answering", id, surface: PI_SURFACE });
    };
    const answer = (reply: unknown): Promise<AnswerReceipt> => {
      const reason = signal.aborted ? "the view has closed" : this.accept(reply, PI_SURFACE);
      return Promise.resolve(reason ? { accepted: false, reason } : { accepted: true });
    };
    const shown = this.prompt.requested && this.isUnexpected ? { ...this.prompt, requested: false } : this.prompt;
    return askUntilAccepted(ctx.ui, { prompt: shown, signal, answer, answering }, (prompt) =>
      options.show ? options.show(signal, { prompt, answering }) : showInDialogs(ctx.ui, prompt, signal, { answering }),
    );
  }

  private closeOwnView(): void {
    this.ownView?.abort();
    this.ownView = undefined;
  }

  /** Closes the prompt if the reply is valid, and else gives the reason that it is not. */
  private accept(given: unknown, surface: string): string | undefined {
    const { reply, problem } = readReply(this.prompt, given);
    if (!reply) return problem;
    const reason = "cancelled" in reply ? undefined : this.options.validate?.(reply);
    if (reason) return reason;
    this.reachUser();
    if ("cancelled" in reply)
      this.close({ status: "cancelled", surface, ...(reply.unsent && { unsent: reply.unsent }) });
    else this.close({ status: "answered", answer: reply, surface });
    return undefined;
  }

  private holdCall(): void {
    if (!this.isHoldingCall) this.emitCallStatus("waiting");
    this.isHoldingCall = true;
  }

  private emitCallStatus(status: CallStatusEvent["status"]): void {
    const { toolCallId } = this.prompt;
    if (toolCallId) emitIfLive(this.pi, CALL_STATUS_CHANNEL, { toolCallId, status });
  }

  private close(outcome: PromptOutcome): void {
    if (this.stage === "closed") return;
    this.stage = "closed";
    this.stopTimeout();
    this.closed.abort();
    this.closeOwnView();
    const { status } = outcome;
    send(this.pi, { type: "close", id: this.id, status, ...("surface" in outcome && { surface: outcome.surface }) });
    if (this.isHoldingCall) this.emitCallStatus(isDenial(this.prompt, outcome) ? "denied" : "running");
    try {
      if (this.hasReachedUser) this.options.onClose?.(outcome);
      this.result.resolve(outcome);
    } catch (error) {
      this.result.reject(error);
    }
  }
}

function isDenial(prompt: Prompt, outcome: PromptOutcome): boolean {
  if (prompt.kind !== "approval" || outcome.status !== "answered" || !("value" in outcome.answer)) return false;
  const { value } = outcome.answer;
  return prompt.options.some((option) => option.value === value && option.effect === "deny");
}
