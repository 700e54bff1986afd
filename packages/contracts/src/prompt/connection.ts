// One extension's connection to the prompt channel.
import type { EventBus } from "../bus.ts";
import { isPromptMessage, PROMPT_CHANNEL, type PromptMessage } from "./messages.ts";

/** The part of `pi` that prompts need. */
export interface PromptHost {
  events: EventBus;
  on(event: "session_shutdown", handler: () => void): unknown;
}

type Handler = (message: PromptMessage) => void;

interface Connection {
  handlers: Set<Handler>;
  stopListening?: () => void;
  shutdown: AbortSignal;
}

/** By `pi.events`, which Pi makes anew for each extension and session. */
const connections = new WeakMap<EventBus, Connection>();

function connect(pi: PromptHost): Connection {
  let connection = connections.get(pi.events);
  if (!connection) {
    const ending = new AbortController();
    pi.on("session_shutdown", () => ending.abort());
    connection = { handlers: new Set(), shutdown: ending.signal };
    connections.set(pi.events, connection);
  }
  return connection;
}

/** Aborts on reload, on a change of session and when Pi quits. */
export const shutdownSignal = (pi: PromptHost): AbortSignal => connect(pi).shutdown;

/** Returns the way to stop. Handlers share one listener, because Node warns on the console about more than ten. */
export function onPromptMessage(pi: PromptHost, handler: Handler): () => void {
  const connection = connect(pi);
  const { handlers } = connection;
  connection.stopListening ??= pi.events.on(PROMPT_CHANNEL, (message) => {
    if (isPromptMessage(message)) for (const each of [...handlers]) if (handlers.has(each)) each(message);
  });
  handlers.add(handler);
  return () => {
    handlers.delete(handler);
    if (handlers.size > 0) return;
    connection.stopListening?.();
    connection.stopListening = undefined;
  };
}

export function send(pi: PromptHost, payload: PromptMessage): void {
  emitIfLive(pi, PROMPT_CHANNEL, payload);
}

export function emitIfLive(pi: PromptHost, channel: string, payload: object): void {
  try {
    pi.events.emit(channel, payload);
  } catch {
    // Pi's bus throws only once the session is gone, and then nobody is left to tell.
  }
}

/** Sends a message, and returns the messages that came before `emit` returned. */
export function sendAndCollect(pi: PromptHost, payload: PromptMessage): PromptMessage[] {
  const replies: PromptMessage[] = [];
  const stop = onPromptMessage(pi, (reply) => void replies.push(reply));
  send(pi, payload);
  stop();
  return replies;
}
