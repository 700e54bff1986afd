import { randomUUID } from "node:crypto";
import type { AgentContext, SessionUpdate } from "@agentclientprotocol/sdk";

export type ChunkKind = "agent_message_chunk" | "agent_thought_chunk" | "user_message_chunk";

/** A session's updates, in order. Text that arrives together leaves as one chunk. */
export class Outbox {
  readonly client: AgentContext;
  readonly sessionId: string;
  /** Until the client knows the session. Some stall on an update that comes before that. */
  private held: SessionUpdate[] | undefined = [];
  private text: { kind: ChunkKind; messageId: string; text: string } | undefined;
  private sent: Promise<void> = Promise.resolve();

  constructor(client: AgentContext, sessionId: string) {
    this.client = client;
    this.sessionId = sessionId;
  }

  get isOpen(): boolean {
    return !this.held;
  }

  open({ keepHeld = true } = {}): void {
    this.flush();
    const held = keepHeld ? (this.held ?? []) : [];
    this.held = undefined;
    for (const update of held) this.send(update);
  }

  send(update: SessionUpdate): void {
    this.flush();
    if (this.held) this.held.push(update);
    // A write fails only when the client has gone, which ends the bridge.
    else this.sent = this.client.notify("session/update", { sessionId: this.sessionId, update }).catch(() => undefined);
  }

  stream(kind: ChunkKind, messageId: string, text: string): void {
    if (this.text?.kind !== kind || this.text.messageId !== messageId) this.flush();
    (this.text ??= { kind, messageId, text: "" }).text += text;
  }

  /** A whole message of its own. */
  say(text: string): void {
    this.send({ sessionUpdate: "agent_message_chunk", messageId: randomUUID(), content: { type: "text", text } });
  }

  /** Resolves when the client has taken all so far. */
  drain(): Promise<void> {
    this.flush();
    return this.sent;
  }

  private flush(): void {
    if (!this.text) return;
    const { kind, messageId, text } = this.text;
    this.text = undefined;
    if (text) this.send({ sessionUpdate: kind, messageId, content: { type: "text", text } });
  }
}
