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
  return { type: "message", role: "assistant", content: [{ type: "output_text", text, annotations }] };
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
      total_tokens: 110,
      cost_in_usd_ticks: 52e6,
    },
  };
}

export function streamEvents(whole: Body): (response: ServerResponse) => void {
  return (response) => {
    const send = (name: string, fields: Body): void =>
      void response.write(
        `event: response.${name}\ndata: ${JSON.stringify({ type: `response.${name}`, ...fields })}\n\n`,
      );
    response.writeHead(200, { "content-type": "text/event-stream" });
    send("created", { response: { ...whole, status: "in_progress", output: [] } });
    response.write('event: ping\ndata: {"type":"ping"}\n\n');
    for (const [index, item] of (whole.output as Body[]).entries()) {
      const at = { output_index: index, item_id: item.id };
      send("output_item.added", { ...at, item: { ...item, content: [], arguments: "" } });
      for (const { text } of (item.content ?? []) as Body[]) send("output_text.delta", { ...at, delta: text });
      send("output_item.done", { ...at, item });
    }
    send(String(whole.status), { response: whole });
    response.end("data: [DONE]\n\n");
  };
}
