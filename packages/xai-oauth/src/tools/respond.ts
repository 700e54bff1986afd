import { plainText } from "@pi-consort/session-model/text";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { readFields, STREAM } from "../api/bounded.ts";
import type { Endpoint } from "../api/client.ts";
import { Fault, redact, reportedFault } from "../api/faults.ts";
import { type Fields, fieldsOf, parseFields, recordsOf, stringOf } from "../api/json.ts";
import { ALIASES, realIdOf } from "../provider/aliases.ts";
import { type Call, paidRequest, type Result } from "./call.ts";
import { findPricedModel, usageOf } from "./cost.ts";
import { fitText } from "./files.ts";

const STEPS: Fields = {
  web_search_call: "Searching the web…",
  custom_tool_call: "Searching X…",
  code_interpreter_call: "Running Python…",
  reasoning: "Thinking…",
};
const PROGRESS_MS = 100;
const PROGRESS_TAIL = 2000;
const CITATION_CHARACTERS = 8000;

/** Shows progress, and returns the whole response that the last event holds. `received` collects its text. */
async function follow(call: Call, response: Response, received: string[]): Promise<Fields> {
  if (!response.body || !response.headers.get("content-type")?.includes("event-stream")) return readFields(response);
  let [tail, shownAt] = ["", 0];
  const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) {
    const event = parseFields(data) ?? {};
    const type = stringOf(event.type) ?? "";
    if (/^response\.(completed|incomplete|failed)$/.test(type)) return fieldsOf(event.response);
    if (type === "error") throw reportedFault(event, call.client.secrets);
    const step = type === "response.output_item.added" && stringOf(STEPS[String(fieldsOf(event.item).type)]);
    if (step) call.progress(step);
    if (type !== "response.output_text.delta") continue;
    const delta = stringOf(event.delta) ?? "";
    received.push(delta);
    tail = (tail + delta).slice(-PROGRESS_TAIL);
    if (Date.now() - shownAt < PROGRESS_MS) continue;
    shownAt = Date.now();
    call.progress(plainText(tail));
  }
  throw new Fault("cut");
}

function citationsOf(parts: Fields[], output: Fields[]): string[] {
  const cited = parts.flatMap(({ annotations }) => recordsOf(annotations));
  const consulted = output.flatMap(({ action }) => recordsOf(fieldsOf(action).sources));
  const links = (cited.length > 0 ? cited : consulted).flatMap(({ url }) => {
    const link = URL.parse(stringOf(url) ?? "");
    return link && /^https?:$/.test(link.protocol) && link.href.length <= 2000 ? [link.href] : [];
  });
  let room = CITATION_CHARACTERS;
  return [...new Set(links)].filter((link) => (room -= link.length) >= 0);
}

type ResponseRequest = Fields & { model?: string };

/** Sends one request to /responses, and notes its cost. */
export async function requestResponse(
  call: Call,
  request: ResponseRequest,
  endpoint: Endpoint = call.text,
): Promise<Fields> {
  const { client, ctx } = call;
  const asked = request.model ?? call.model.id;
  const model = realIdOf(ctx.modelRegistry.find(call.model.provider, asked) ?? { id: ALIASES.get(asked) ?? asked });
  call.progress("Asking xAI…");
  const body = JSON.stringify({ store: false, ...request, model, stream: true });
  const conversation = { model, id: ctx.sessionManager.getSessionId() };
  const response = await client.send(endpoint, "/responses", { ...paidRequest(call, body, STREAM), conversation });
  const received: string[] = [];
  const reply = await follow(call, response, received).catch(async (error: unknown) => {
    if (!(error instanceof Fault) || received.length === 0) throw error;
    // It is paid for, and may be enough.
    const text = await fitText(call, "answer", received.join(""));
    throw new Error(`${error.message}\n\nThis much had arrived:\n${text}`, { cause: error });
  });
  const priced = findPricedModel(ctx, call.model, [stringOf(reply.model) ?? model, model]);
  call.usage = usageOf(reply.usage, { model: priced });
  if (reply.status === "failed" || reply.error) throw reportedFault(reply, client.secrets);
  return reply;
}

export async function respond(call: Call, request: ResponseRequest): Promise<Result> {
  const reply = await requestResponse(call, request);
  const output = recordsOf(reply.output);
  const parts = output.filter(({ type }) => type === "message").flatMap(({ content }) => recordsOf(content));
  const answer = parts.flatMap(({ text, refusal }) => stringOf(text) ?? stringOf(refusal) ?? []);
  const runs = output.flatMap(({ outputs }) => recordsOf(outputs));
  const logs = runs.flatMap(({ logs, url }) => stringOf(logs) ?? stringOf(url) ?? []);
  const whole = [...answer, ...logs.map((log) => `Output:\n${log}`)].join("\n\n");
  if (!whole) throw reply.status === "incomplete" ? new Fault("failed", "a limit was reached") : new Fault("malformed");

  const citations = citationsOf(parts, output).map((link) => redact(link, call.client.secrets));
  const responseId = request.store ? /^[\w-]{1,200}$/.exec(stringOf(reply.id) ?? "")?.[0] : undefined;
  const notes = [
    reply.status === "incomplete" && "[The answer is incomplete: xAI reached a limit.]",
    citations.length > 0 && `Sources:\n${citations.map((link) => `- ${link}`).join("\n")}`,
    responseId && `Response id: ${responseId}`,
  ];
  const text = [await fitText(call, "answer", whole), ...notes].filter(Boolean).join("\n\n");
  return { content: [{ type: "text", text }], details: { citations, responseId } };
}
