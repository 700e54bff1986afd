import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Api,
  type AssistantMessage,
  type AssistantMessageEvent,
  type AssistantMessageEventStream,
  isRetryableAssistantError,
  lazyStream,
  type Model,
  type ProviderStreams,
  type StreamOptions,
} from "@earendil-works/pi-ai";
import { openAIResponsesApi } from "@earendil-works/pi-ai/compat";
import { cut, messageOf, plainText } from "@pi-consort/session-model/text";
import { STREAM } from "../api/bounded.ts";
import { XaiClient } from "../api/client.ts";
import { classifyWords, Fault, forbidsRetry, redact } from "../api/faults.ts";
import { fieldsOf, listOf, numberOf } from "../api/json.ts";
import { renewToken } from "../pi-workarounds/renew-token.ts";
import {
  classifyStreamError,
  setErrorWithoutRetry,
  setErrorWithRetry,
  setOverflowError,
} from "../pi-workarounds/stream-errors.ts";
import { assertUsable } from "../settings.ts";
import type { XaiSession } from "../state.ts";
import { realIdOf } from "./aliases.ts";

type Start = (options: StreamOptions) => AssistantMessageEventStream;

const REASONING_REJECTED = /encrypted.content|^invalid_request:/i;
const TICKS_PER_DOLLAR = 1e10;

interface Attempt {
  /** Why there was no stream. */
  failure?: unknown;
  sentReasoning?: boolean;
  retryForbidden?: boolean;
  /** What xAI says that it billed. A zero means that it does not say. */
  ticks?: number;
}

/** Our own fault for an error, if it is of a kind that we know. */
function findFault({ failure }: Attempt, { errorMessage = "", diagnostics }: AssistantMessage): Fault | undefined {
  if (failure) return failure instanceof Fault ? failure : undefined;
  // Of a fault in the stream's body, Pi keeps only the words.
  const broken = new Fault("cut");
  if (errorMessage.includes(broken.text)) return broken;
  const kind = classifyWords(JSON.stringify([errorMessage, diagnostics])) ?? classifyStreamError(errorMessage);
  return kind && new Fault(kind);
}

/** Whether the same request may work later. The client has repeated a throttled one already. */
function isPassing(fault: Fault | undefined, message: AssistantMessage): boolean {
  if (!fault) return isRetryableAssistantError(message);
  return fault.passing && fault.kind !== "throttled" && fault.kind !== "slow";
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
  const conversation = { model: realIdOf(model), id: options.sessionId ?? randomUUID() };
  for (const withReasoning of [true, false]) {
    const attempt: Attempt = {};
    const events = start({
      maxRetries: 0,
      async onPayload(original, target) {
        const payload = fieldsOf((await options.onPayload?.(original, target)) ?? original);
        const rest = listOf(payload.input).filter((item) => fieldsOf(item).type !== "reasoning");
        attempt.sentReasoning = withReasoning && rest.length < listOf(payload.input).length;
        return { ...payload, model: conversation.model, ...(!withReasoning && { input: rest }) };
      },
      async onProviderStreamEvent(event, target) {
        const ticks = numberOf(fieldsOf(fieldsOf(fieldsOf(event).response).usage).cost_in_usd_ticks) ?? 0;
        if (ticks > 0) attempt.ticks = ticks;
        await options.onProviderStreamEvent?.(event, target);
      },
      async fetch(_url, init = {}) {
        const headers = Object.fromEntries(new Headers(init.headers));
        const request = { body: init.body as string, headers, conversation, signal: init.signal ?? undefined };
        try {
          const response = await client.send(endpoint, "/responses", { ...request, bounds: STREAM });
          attempt.retryForbidden = forbidsRetry(response.headers);
          return response;
        } catch (error) {
          // OpenAI's client would call it a connection error.
          attempt.failure = error;
          // Pi's back-off knows nothing of Retry-After.
          if (error instanceof Fault && error.kind === "outage" && error.passing) {
            await sleep(error.retryAfterMs ?? 0, undefined, { signal: request.signal });
          }
          throw error;
        }
      },
    });
    // The start is held back, so that a rejected attempt leaves no trace.
    let held: AssistantMessageEvent[] | undefined = [];
    for await (const event of events) {
      if (event.type === "start") {
        held?.push(event);
        continue;
      }
      if (attempt.ticks && (event.type === "done" || event.type === "error")) {
        const { cost } = (event.type === "done" ? event.message : event.error).usage;
        Object.assign(cost, { total: attempt.ticks / TICKS_PER_DOLLAR, totalFromProvider: true });
      }
      if (event.type === "error" && event.reason === "error") {
        const message = event.error;
        const fault = findFault(attempt, message);
        const words = redact(messageOf(fault ?? attempt.failure ?? message.errorMessage ?? ""), client.secrets);
        if (held && attempt.sentReasoning && REASONING_REJECTED.test(words)) break;
        const text = plainText(cut(words, 1000));
        message.errorMessage = text;
        // Once there is output, the request is paid for.
        const repeatable = held && !attempt.ticks && message.usage.output === 0 && !attempt.retryForbidden;
        if (fault?.kind === "overflow") setOverflowError(message, text);
        else if (repeatable && isPassing(fault, message)) setErrorWithRetry(message, text);
        else setErrorWithoutRetry(message, text);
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
