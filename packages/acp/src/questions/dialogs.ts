import type { PermissionOption, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { isRecord } from "@pi-consort/kit/record";
import { oneLine, shortLine } from "@pi-consort/kit/text";
import { type Answer, asksForSecret, CANCELLED, chosenOf, type Dialog, formFor, messageOf } from "./forms.ts";
import type { Outbox } from "../updates/outbox.ts";
import { textContent } from "../updates/tool-calls.ts";

const NO_TEXT = "An extension asked for text, which this editor has no form for. It was cancelled.";
const NO_SECRET = "An extension asked for a secret, which a form must not carry. It was cancelled: use Pi's terminal.";
const NOT_SHOWN = "The editor could not show an extension's question. It was cancelled.";

/** Puts extensions' dialogs to the user: as forms, or else as permission requests. */
export class Dialogs {
  private readonly open = new Map<Dialog, AbortController>();
  private readonly awaited = new Set<Dialog>();
  /** Set while a prompt is open on `pi-consort:prompt`, with its latest dialog. */
  private prompt: { dialog?: Dialog } | undefined;
  private readonly outbox: Outbox;
  private readonly hasForms: boolean;

  constructor(outbox: Outbox, hasForms: boolean) {
    this.outbox = outbox;
    this.hasForms = hasForms;
  }

  get areAwaited(): boolean {
    return this.awaited.size > 0;
  }

  /** For when a command has ended. Pi doesn't say if the command gave up on a dialog that is still open. */
  stopAwaiting(): void {
    this.awaited.clear();
  }

  withdraw(): void {
    for (const withdrawal of this.open.values()) withdrawal.abort();
  }

  promptOpened(): void {
    this.prompt = {};
  }

  /** Pi says nothing when an extension takes its dialog back, as it does when another surface has answered. */
  promptClosed(): void {
    if (this.prompt?.dialog) this.open.get(this.prompt.dialog)?.abort();
    this.prompt = undefined;
  }

  /** Never rejects: whatever goes wrong, the extension sees a cancellation. */
  async ask(dialog: Dialog): Promise<Answer> {
    const withdrawal = new AbortController();
    // Pi says nothing when a dialog times out.
    const timer =
      "timeout" in dialog && dialog.timeout ? setTimeout(() => withdrawal.abort(), dialog.timeout) : undefined;
    // A prompt's dialogs follow each other with no gap, so one that overlaps them is another extension's.
    if (this.prompt && !(this.prompt.dialog && this.open.has(this.prompt.dialog))) this.prompt.dialog = dialog;
    this.open.set(dialog, withdrawal);
    this.awaited.add(dialog);
    try {
      void this.outbox.drain();
      if (dialog.method === "select" && dialog.options.length === 0) return CANCELLED;
      if (asksForSecret(dialog)) return this.refuse(NO_SECRET);
      return await (this.hasForms
        ? this.inForm(dialog, withdrawal.signal)
        : this.asPermission(dialog, withdrawal.signal));
    } catch {
      return withdrawal.signal.aborted ? CANCELLED : this.refuse(NOT_SHOWN);
    } finally {
      clearTimeout(timer);
      this.open.delete(dialog);
      this.awaited.delete(dialog);
    }
  }

  private refuse(line: string): Answer {
    this.outbox.say(line);
    return CANCELLED;
  }

  private async inForm(dialog: Dialog, cancellationSignal: AbortSignal): Promise<Answer> {
    const { client, sessionId } = this.outbox;
    const form = formFor(dialog);
    const reply = await client.request(
      "elicitation/create",
      { mode: "form", sessionId, message: form.message, requestedSchema: form.requestedSchema },
      { cancellationSignal, stopWaitingOnCancel: true },
    );
    return reply.action === "accept" ? form.read(isRecord(reply.content) ? reply.content : {}) : CANCELLED;
  }

  private async asPermission(dialog: Dialog, cancellationSignal: AbortSignal): Promise<Answer> {
    if (dialog.method !== "select" && dialog.method !== "confirm") return this.refuse(NO_TEXT);
    const { client, sessionId } = this.outbox;
    const choices = dialog.method === "select" ? dialog.options : ["Yes"];
    const options: PermissionOption[] = [
      ...choices.map((name, index) => ({ optionId: String(index), name: oneLine(name), kind: "allow_once" as const })),
      { optionId: "no", name: dialog.method === "select" ? "Cancel" : "No", kind: "reject_once" },
    ];
    const [toolCallId, title, text] = [dialog.id, shortLine(dialog.title, 200), messageOf(dialog)];
    const toolCall = {
      toolCallId,
      title,
      content: text === title ? [] : textContent(text),
    };
    this.outbox.send({ sessionUpdate: "tool_call", ...toolCall, kind: "other", status: "pending" });
    let answer = CANCELLED;
    try {
      const { outcome } = await client.request<RequestPermissionResponse>(
        "session/request_permission",
        { sessionId, toolCall, options },
        { cancellationSignal, stopWaitingOnCancel: true },
      );
      answer = chosenOf(choices, outcome.outcome === "selected" && outcome.optionId);
      return dialog.method === "confirm" ? { confirmed: answer !== CANCELLED } : answer;
    } finally {
      this.outbox.send({
        sessionUpdate: "tool_call_update",
        toolCallId,
        status: answer === CANCELLED ? "failed" : "completed",
      });
    }
  }
}
