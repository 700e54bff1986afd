import { isRecord } from "../shape.ts";
import { findPromptProblem } from "./check-prompt.ts";
import { onPromptMessage, type PromptHost, send, sendAndCollect, shutdownSignal } from "./connection.ts";
import type { PromptDialogs } from "./dialogs.ts";
import { readFormAnswers } from "./read-reply.ts";
import type { Prompt } from "./kinds.ts";
import { visibleText } from "./text.ts";

/** A host that keeps sending the same invalid answer must not keep the prompt open for ever. */
const MAX_REFUSALS = 10;

export type AnswerReceipt = { accepted: true } | { accepted: false; reason: string };

/** A prompt as one surface has it. */
export interface ShownPrompt {
  id: string;
  prompt: Prompt;
  /** Aborts when the surface must take the prompt down. */
  signal: AbortSignal;
  /** Sends the user's reply, which may come unchecked from outside. After a refusal you may send another. */
  answer(reply: unknown): Promise<AnswerReceipt>;
  /** Says that the user has started to answer. That stops a timeout, and every surface's `prompt` loses `expiresAt`. */
  answering(): void;
  /** Gives the prompt up, and leaves it to the other surfaces. */
  decline(): void;
}

export interface PromptSurface {
  /** Unique among the surfaces, such as "phone". */
  name: string;
  /** Set it if `show` uses `ctx.ui`. The asker then shows nothing there itself. Default: false. */
  usesPiUi?: boolean;
  /** Whether the user last acted here, so that the terminal takes no prompt for `requested`. Default: false. */
  hasUser?(): boolean;
  /** Default: every prompt. */
  accepts?(prompt: Prompt, id: string): boolean;
  /** Called once for each prompt. A throw or a rejection declines it. */
  show(shown: ShownPrompt): void | Promise<void>;
}

/**
 * Sends what `ask` brings. After a refusal it warns the user and asks again, with a form's valid answers filled in.
 * Rejects after ten refusals.
 */
export async function askUntilAccepted(
  ui: Pick<PromptDialogs, "notify">,
  shown: Omit<ShownPrompt, "id" | "decline">,
  ask: (prompt: Prompt) => Promise<unknown>,
): Promise<void> {
  let { prompt } = shown;
  for (let refusals = 1; ; refusals++) {
    const reply = await ask(prompt);
    const receipt = await shown.answer(reply);
    if (receipt.accepted || shown.signal.aborted) return;
    if (refusals === MAX_REFUSALS) throw new Error(`${MAX_REFUSALS} answers in a row were refused: ${receipt.reason}`);
    shown.answering();
    ui.notify(visibleText(`That answer was refused: ${receipt.reason}`), "warning");
    if (shown.prompt.kind === "form" && isRecord(reply))
      prompt = { ...shown.prompt, answers: readFormAnswers(shown.prompt.form, reply.answers).answers };
  }
}

async function sendAnswer(
  pi: PromptHost,
  address: { id: string; surface: string },
  answer: unknown,
  closed: AbortSignal,
): Promise<AnswerReceipt> {
  // The asker gives no verdict while it is still announcing the prompt.
  await Promise.resolve();
  if (closed.aborted) return { accepted: false, reason: "the prompt has closed" };
  const refusal = sendAndCollect(pi, { type: "answer", ...address, answer })
    .filter((reply) => reply.type === "refused")
    .find(({ id, surface }) => id === address.id && surface === address.surface);
  return refusal ? { accepted: false, reason: refusal.reason } : { accepted: true };
}

/** Has a surface show the open prompt, if any, and each later one. Returns the way to detach it. */
export function attachSurface(pi: PromptHost, surface: PromptSurface): () => void {
  /** By id, until the prompt closes. One that was declined stays, so that it is not shown again. */
  const seen = new Map<string, { showing: AbortController; prompt: Prompt }>();

  function decline(id: string): void {
    const showing = seen.get(id)?.showing;
    if (!showing || showing.signal.aborted) return;
    showing.abort();
    send(pi, { type: "declined", id, surface: surface.name });
  }

  async function show(id: string, prompt: Prompt): Promise<void> {
    if (surface.accepts?.(prompt, id) === false) return;
    const showing = new AbortController();
    const { signal } = showing;
    const address = { id, surface: surface.name };
    seen.set(id, { showing, prompt });
    const traits = { ...(surface.usesPiUi && { usesPiUi: true }), ...(surface.hasUser?.() && { hasUser: true }) };
    send(pi, { type: "shown", ...address, ...traits });
    const answer = (reply: unknown): Promise<AnswerReceipt> => sendAnswer(pi, address, reply, signal);
    const answering = (): void => {
      if (prompt.expiresAt !== undefined) send(pi, { type: "answering", ...address });
    };
    await surface.show({ id, prompt, signal, answer, answering, decline: () => decline(id) });
  }

  const stopListening = onPromptMessage(pi, (message) => {
    if (message.type === "close") {
      seen.get(message.id)?.showing.abort();
      seen.delete(message.id);
    } else if (message.type === "answering") {
      delete seen.get(message.id)?.prompt.expiresAt;
    } else if (message.type === "open" && !seen.has(message.id) && !findPromptProblem(message.prompt)) {
      show(message.id, structuredClone(message.prompt)).catch(() => decline(message.id));
    }
  });

  const shutdown = shutdownSignal(pi);
  /** Declines nothing, or the asker would open its own view just before it closes too. */
  function takeDownAll(): void {
    for (const { showing } of seen.values()) showing.abort();
    stopListening();
  }
  shutdown.addEventListener("abort", takeDownAll);
  send(pi, { type: "attach" });
  return () => {
    shutdown.removeEventListener("abort", takeDownAll);
    stopListening();
    for (const id of seen.keys()) decline(id);
  };
}
