import { randomUUID } from "node:crypto";
import {
  type Api,
  type AssistantMessage,
  type AssistantMessageEvent,
  type AssistantMessageEventStream,
  lazyStream,
  type Model,
  type ProviderStreams,
  type StreamOptions,
} from "@earendil-works/pi-ai";
import { openAIResponsesApi } from "@earendil-works/pi-ai/compat";
import { cut, messageOf, plainText } from "@pi-consort/kit/text";
import { STREAM } from "../api/bounded.ts";
import { XaiClient } from "../api/client.ts";
import { accountFault, Fault, redact } from "../api/faults.ts";
import { fieldsOf, listOf } from "../api/json.ts";
import { renewToken } from "../pi-workarounds/renew-token.ts";
import { classifyStreamError, setErrorWithoutRetry } from "../pi-workarounds/stream-errors.ts";
import { assertUsable } from "../settings.ts";
import type { XaiSession } from "../state.ts";
import { ALIASES } from "./aliases.ts";

type Start = (options: StreamOptions) => AssistantMessageEventStream;

const REASONING_REJECTED = /encrypted.content|^invalid_request:/i;

function wordError(message: AssistantMessage, text: string): void {
  const kind = classifyStreamError(text);
  setErrorWithoutRetry(message, kind ? new Fault(kind).message : plainText(cut(text, 1000)));
}

async function* chat(
  { settings, ctx }: XaiSession,
  model: Model<Api>,
  options: StreamOptions,
  start: Start,
): AsyncGenerator<AssistantMessageEvent> {
  const client = new XaiClient({
    token: options.apiKey ?? "",
    interactive: ctx?.hasUI ?? false,
    renew: async (rejected) => ctx && renewToken(ctx, model, rejected),
  });
  const endpoint = { baseUrl: model.baseUrl, proxy: settings.route === "proxy" };
  const conversation = { model: ALIASES.get(model.id) ?? model.id, id: options.sessionId ?? randomUUID() };
  for (const withReasoning of [true, false]) {
    const attempt: { failure?: string; sentReasoning?: boolean } = {};
    const events = start({
      maxRetries: 0,
      async onPayload(original, target) {
        const payload = fieldsOf((await options.onPayload?.(original, target)) ?? original);
        const rest = listOf(payload.input).filter((item) => fieldsOf(item).type !== "reasoning");
        attempt.sentReasoning = withReasoning && rest.length < listOf(payload.input).length;
        return { ...payload, model: conversation.model, ...(!withReasoning && { input: rest }) };
      },
      async fetch(_url, init = {}) {
        const headers = Object.fromEntries(new Headers(init.headers));
        const request = { body: init.body as string, headers, conversation, signal: init.signal ?? undefined };
        return client.send(endpoint, "/responses", { ...request, bounds: STREAM }).catch((error: unknown) => {
          // OpenAI's client would call it a connection error.
          attempt.failure = messageOf(error);
          throw error;
        });
      },
    });
    // The start is held back, so that a rejected attempt leaves no trace.
    let held: AssistantMessageEvent[] | undefined = [];
    for await (const event of events) {
      if (event.type === "start") {
        held?.push(event);
        continue;
      }
      if (event.type === "error" && event.reason === "error") {
        const account = accountFault(JSON.stringify([event.error.errorMessage, event.error.diagnostics]));
        const text = attempt.failure ?? (account && new Fault(account).message) ?? event.error.errorMessage ?? "";
        if (held && attempt.sentReasoning && REASONING_REJECTED.test(text)) break;
        wordError(event.error, redact(text, client.secrets));
      }
      yield* [...(held ?? []), event];
      held = undefined;
    }
    if (!held) return;
  }
}

/** Pi's Responses streaming, sent through our client for its headers, bounds and faults. */
export function chatStreams(session: XaiSession): ProviderStreams {
  const api = openAIResponsesApi();
  const run = (model: Model<Api>, options: StreamOptions, start: Start): AssistantMessageEventStream => {
    assertUsable(session.settings);
    return lazyStream(model, () => Promise.resolve(chat(session, model, options, start)), undefined, options.signal);
  };
  return {
    stream: (model, context, options = {}) =>
      run(model, options, (ours) => api.stream(model, context, { ...options, ...ours })),
    streamSimple: (model, context, options = {}) =>
      run(model, options, (ours) => api.streamSimple(model, context, { ...options, ...ours })),
  };
}
