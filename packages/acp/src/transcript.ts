import { randomUUID } from "node:crypto";
import { OutputBudget } from "./extension-output.ts";
import type { CallNote, Message } from "./link.ts";
import type { Outbox } from "./outbox.ts";
import type { PiEvent } from "./pi-process.ts";
import { type Call, finished, outputOf, type Result, started } from "./tool-calls.ts";

const REQUEST_GAP_MS = 100;

/** Turns what Pi says and does, live or stored, into updates. */
export class Transcript {
  /** Requests that were cancelled while their command still runs. */
  stragglers = 0;
  private readonly outbox: Outbox;
  private readonly cwd: string;
  private readonly notes = new Map<string, CallNote>();
  private readonly calls = new Map<string, Call>();
  private budget = new OutputBudget();
  private requestedAt = 0;
  private messageId = randomUUID();
  private streamed = false;
  private lastReplayed: Message | undefined;

  constructor(outbox: Outbox, cwd: string) {
    this.outbox = outbox;
    this.cwd = cwd;
  }

  beginRequest(time: number): void {
    this.budget = new OutputBudget();
    this.requestedAt = time;
  }

  /** Marks the calls that will never get a result. */
  failOpenCalls(): void {
    for (const id of [...this.calls.keys()]) this.endCall(id, {}, true);
  }

  follow(event: PiEvent): void {
    if (event.type === "message_update") {
      const step = event.assistantMessageEvent;
      if (step.type !== "text_delta" && step.type !== "thinking_delta") return;
      this.streamed = true;
      this.write(step.type === "thinking_delta", step.delta);
    } else if (event.type === "message_start" && event.message.role === "assistant") {
      [this.messageId, this.streamed] = [randomUUID(), false];
    } else if (event.type === "message_end") {
      if (event.message.role === "custom") this.display(event.message);
      else if (event.message.role === "assistant" && !this.streamed) this.writeWhole(event.message);
    } else if (event.type === "tool_execution_start") this.startCall(event.toolCallId, event.toolName, event.args);
    else if (event.type === "tool_execution_end") this.endCall(event.toolCallId, event.result as Result, event.isError);
    else if (event.type === "tool_execution_update" && this.calls.has(event.toolCallId)) {
      const content = outputOf((event.partialResult ?? {}) as Result);
      this.outbox.send({ sessionUpdate: "tool_call_update", toolCallId: event.toolCallId, content });
    } else if (event.type === "note" && event.note.kind === "call") this.notes.set(event.note.id, event.note);
    else if (event.type === "note" && event.note.kind === "history") this.replay(event.note.message);
  }

  private replay(message: Message): void {
    this.messageId = randomUUID();
    // A command leaves no entry, so only a pause between messages tells that a new request began.
    const paused = message.timestamp - (this.lastReplayed?.timestamp ?? 0) > REQUEST_GAP_MS;
    if (message.role === "custom" && this.lastReplayed?.role === "custom" && paused) this.beginRequest(0);
    this.lastReplayed = message;
    if (message.role === "custom") this.display(message);
    else if (message.role === "toolResult") this.endCall(message.toolCallId, message, message.isError);
    else if (message.role === "assistant") {
      this.writeWhole(message);
      for (const block of message.content)
        if (block.type === "toolCall") this.startCall(block.id, block.name, block.arguments);
    } else if (message.role === "user") {
      this.beginRequest(0);
      const blocks =
        typeof message.content === "string" ? [{ type: "text" as const, text: message.content }] : message.content;
      for (const content of blocks)
        this.outbox.send({ sessionUpdate: "user_message_chunk", messageId: this.messageId, content });
    }
  }

  private write(isThought: boolean, text: string): void {
    this.outbox.stream(isThought ? "agent_thought_chunk" : "agent_message_chunk", this.messageId, text);
  }

  private writeWhole({ content }: Extract<Message, { role: "assistant" }>): void {
    for (const block of content) {
      if (block.type === "text") this.write(false, block.text);
      else if (block.type === "thinking") this.write(true, block.thinking);
    }
  }

  private display({ display, content, timestamp }: Extract<Message, { role: "custom" }>): void {
    const text = display && this.budget.take(content, timestamp < this.requestedAt || this.stragglers > 0);
    if (text) this.outbox.say(text);
  }

  private startCall(id: string, name: string, args: unknown): void {
    const call = { ...this.notes.get(id), id, name, args };
    this.notes.delete(id);
    this.calls.set(id, call);
    this.outbox.send({ sessionUpdate: "tool_call", ...started(call, this.cwd) });
  }

  private endCall(id: string, result: Result | undefined, isError: boolean): void {
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (call)
      this.outbox.send({ sessionUpdate: "tool_call_update", ...finished(call, this.cwd, result ?? {}, isError) });
  }
}
