import { randomUUID } from "node:crypto";
import type { AgentContext, SessionUpdate } from "@agentclientprotocol/sdk";

export type ChunkKind = "agent_message_chunk" | "agent_thought_chunk" | "user_message_chunk";

/** Less than a frame of the editor's screen. */
const JOIN_MS = 10;

/** A session's updates, in order. Text that arrives close together leaves as one chunk. */
export class Outbox {
  readonly client: AgentContext;
  readonly sessionId: string;
  /** Until the client knows the session. Some stall on an update that comes before that. */
  private held: SessionUpdate[] | undefined = [];
  private text: { kind: ChunkKind; messageId: string; text: string } | undefined;
  private flushTimer: NodeJS.Timeout | undefined;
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
    this.flushTimer ??= setTimeout(() => this.flush(), JOIN_MS);
  }

  /** A whole message of its own. */
  say(text: string): void {
    this.send({ sessionUpdate: "agent_message_chunk", messageId: randomUUID(), content: { type: "text", text } });
  }

  /** Resolves when the client has taken what was sent, which leaves out the text that is still being joined. */
  ready(): Promise<void> {
    return this.sent;
  }

  /** Resolves when the client has taken all so far. */
  drain(): Promise<void> {
    this.flush();
    return this.sent;
  }

  private flush(): void {
    if (!this.text) return;
    const { kind, messageId, text } = this.text;
    clearTimeout(this.flushTimer);
    this.text = this.flushTimer = undefined;
    if (text) this.send({ sessionUpdate: kind, messageId, content: { type: "text", text } });
  }
}
