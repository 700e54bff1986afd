import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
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

  /** Serves a Pi in another process, on loopback, and returns the port. HTTP would cost each Pi a tenth of its start. */
  async serve(sandbox: Sandbox): Promise<number> {
    const sockets: Socket[] = [];
    const server = createServer((socket) => {
      sockets.push(socket);
      createInterface(socket)
        .on("error", () => undefined)
        .once("line", (line) => {
          this.answer(JSON.parse(line) as ModelRequest).then(
            (reply) => socket.end(JSON.stringify({ reply })),
            (error: unknown) => socket.end(JSON.stringify({ error: String(error) })),
          );
        });
      socket.on("error", () => undefined);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    sandbox.defer(() => {
      server.close();
      for (const socket of sockets) socket.destroy();
    });
    return (server.address() as AddressInfo).port;
  }
}
