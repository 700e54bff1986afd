// The fake xAI's /responses.
import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";

export type Body = Record<string, unknown>;
export type ChatReply = string | Call | Call[];
interface Call {
  tool: string;
  args: object;
}

const SOURCE = "https://example.org/tides";
const REJECTED = ["external_web_access", "search_context_size", "container", "stop", "prompt_cache_retention"];

function message(text: string, annotations: Body[] = []): Body {
  return {
    type: "message",
    role: "assistant",
    status: "completed",
    content: [{ type: "output_text", text, logprobs: [], annotations }],
  };
}

function chatOutput(reply: ChatReply): Body[] {
  const reasoning = { type: "reasoning", summary: [], encrypted_content: "sealed" };
  if (typeof reply === "string") return [reasoning, message(reply)];
  return [reply].flat().map(({ tool, args }) => ({
    type: "function_call",
    call_id: randomUUID(),
    name: tool,
    arguments: JSON.stringify(args),
  }));
}

function toolOutput(type: unknown): Body[] {
  if (type === undefined) return [message("A fake answer.")];
  if (type === "code_interpreter") {
    return [{ type: "code_interpreter_call", outputs: [{ type: "logs", logs: "42" }] }, message("It ran.")];
  }
  const search =
    type === "web_search"
      ? { type: "web_search_call", status: "completed", action: { type: "search", query: "tides" } }
      : { type: "custom_tool_call", name: "x_keyword_search", input: "{}" };
  return [search, message(`The Moon makes the tides. [[1]](${SOURCE})`, [{ type: "url_citation", url: SOURCE }])];
}

/** The response, or why the request is invalid. */
export function responseTo(body: Body, chat: ChatReply | undefined): Body | string {
  const tools = (body.tools ?? []) as Body[];
  const unknown = REJECTED.find((key) => [body, ...tools].some((fields) => key in fields));
  if (unknown) return `Argument not supported: ${unknown}`;
  if (body.previous_response_id && body.instructions) return "instructions excludes previous_response_id";
  if (tools.some((tool) => tool.allowed_domains && tool.excluded_domains)) return "Give one domain filter";
  const output = chat === undefined ? toolOutput(tools[0]?.type) : chatOutput(chat);
  return {
    id: "resp-1",
    object: "response",
    model: body.model,
    status: "completed",
    output: output.map((item) => ({ id: `fc_${randomUUID()}`, ...item })),
    usage: {
      input_tokens: 100,
      input_tokens_details: { cached_tokens: 20 },
      output_tokens: 10,
      output_tokens_details: { reasoning_tokens: 4 },
      total_tokens: 110,
      // The tokens at the price of grok-4.7, and for a tool about one search more.
      cost_in_usd_ticks: chat === undefined ? 52e6 : 23e5,
    },
  };
}

type Send = (name: string, fields: Body) => void;

function streamText(send: Send, at: Body, part: Body): void {
  const text = typeof part.text === "string" ? part.text : "";
  send("content_part.added", { ...at, part: { ...part, text: "", annotations: [] } });
  // A long text comes in larger pieces, to keep tests quick.
  const pieces = text.match(text.length > 1000 ? /[^]{1,20000}/gu : /[^]{1,16}/gu) ?? [];
  for (const delta of pieces) send("output_text.delta", { ...at, delta });
  for (const [index, annotation] of ((part.annotations ?? []) as Body[]).entries()) {
    send("output_text.annotation.added", { ...at, annotation_index: index, annotation });
  }
  send("output_text.done", { ...at, text });
  send("content_part.done", { ...at, part });
}

/** The events of a real reply in their order, and the `ping` and `[DONE]` that xAI may add. */
export function streamEvents(whole: Body): (response: ServerResponse) => void {
  return (response) => {
    let sequence = 0;
    const send: Send = (name, fields) => {
      const event = { sequence_number: sequence++, type: `response.${name}`, ...fields };
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    const begun = { ...whole, status: "in_progress", output: [], usage: undefined, error: undefined };
    send("created", { response: begun });
    send("in_progress", { response: begun });
    response.write('event: ping\ndata: {"type":"ping"}\n\n');
    for (const [index, item] of (whole.output as Body[]).entries()) {
      const at = { output_index: index, item_id: item.id };
      const isCall = item.type === "function_call";
      const empty = { ...(item.type === "message" && { content: [] }), ...(isCall && { arguments: "" }) };
      send("output_item.added", { output_index: index, item: { ...item, ...empty } });
      for (const [place, part] of ((item.content ?? []) as Body[]).entries()) {
        streamText(send, { ...at, content_index: place }, part);
      }
      if (isCall) {
        send("function_call_arguments.delta", { ...at, delta: item.arguments });
        send("function_call_arguments.done", { ...at, arguments: item.arguments });
      }
      send("output_item.done", { output_index: index, item });
    }
    send(String(whole.status), { response: whole });
    response.end("data: [DONE]\n\n");
  };
}
