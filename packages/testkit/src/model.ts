import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Message } from "@earendil-works/pi-ai";
import type { Sandbox } from "./sandbox.ts";

/** The terminal title by which a child Pi says that its extensions have started. */
export const READY_TITLE = "scripted-model-ready";

export interface ModelRequest {
  /** The names of the tools on offer. */
  tools: string[];
  systemPrompt: string;
  messages: Message[];
}

export interface ScriptedCall {
  tool: string;
  args?: Record<string, unknown>;
}

/** `error` ends the answer as a provider's error does, and `cutOff` as the output limit does. */
export type ReplyPart = string | ScriptedCall | { thinking: string } | { error: string } | { cutOff: true };
export type Reply = ReplyPart | ReplyPart[];
export type ScriptedReply = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export function textOf({ content }: { content: string | { type: string; text?: string }[] }): string {
  return typeof content === "string" ? content : content.map((block) => block.text ?? "").join("");
}

/** Answers from a script, then with `Reply N.`, and records what it was sent. */
export class ScriptedModel {
  readonly requests: ModelRequest[] = [];
  private readonly steps: ScriptedReply[] = [];

  script(...steps: ScriptedReply[]): void {
    this.steps.push(...steps);
  }

  get last(): ModelRequest {
    const request = this.requests.at(-1);
    if (!request) throw new Error("The model has had no request");
    return request;
  }

  /** The text of each message of a role, as the last request had them. */
  said(role: "user" | "toolResult"): string[] {
    return this.last.messages.flatMap((message) => (message.role === role ? [textOf(message)] : []));
  }

  async answer(request: ModelRequest): Promise<Reply> {
    this.requests.push(request);
    const step = this.steps.shift() ?? `Reply ${this.requests.length}.`;
    return typeof step === "function" ? step(request) : step;
  }

  /** Serves a Pi in another process, on loopback, and returns the URL. */
  async serve(sandbox: Sandbox): Promise<string> {
    const server = createServer((request, response) => {
      json(request)
        .then((body) => this.answer(body as ModelRequest))
        .then((reply) => response.end(JSON.stringify(reply)))
        .catch((error: unknown) => response.writeHead(500).end(String(error)));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    sandbox.defer(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  }
}
