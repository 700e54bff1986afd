import {
  type AssistantMessage,
  fauxAssistantMessage,
  fauxProvider,
  type FauxResponseFactory,
  fauxText,
  fauxThinking,
  fauxToolCall,
  getCurrentSystemPrompt,
  getCurrentTools,
  type Provider,
  type ToolCall,
} from "@earendil-works/pi-ai";
import type { ModelRequest, Reply, ReplyPart } from "./model.ts";

function toMessage(parts: ReplyPart[]): AssistantMessage {
  const blocks = parts.flatMap((part): AssistantMessage["content"] => {
    if (typeof part === "string") return [fauxText(part)];
    if ("thinking" in part) return [fauxThinking(part.thinking)];
    return "tool" in part ? [fauxToolCall(part.tool, (part.args ?? {}) as ToolCall["arguments"])] : [];
  });
  const last = parts.at(-1);
  if (typeof last === "object" && "error" in last)
    return fauxAssistantMessage(blocks, { stopReason: "error", errorMessage: last.error });
  if (typeof last === "object" && "cutOff" in last) return fauxAssistantMessage(blocks, { stopReason: "length" });
  return fauxAssistantMessage(blocks, {
    stopReason: blocks.some(({ type }) => type === "toolCall") ? "toolUse" : "stop",
  });
}

/** The provider `scripted`, with the models `one` and `two`. */
export function scriptedProvider(answer: (request: ModelRequest, signal?: AbortSignal) => Promise<Reply>): Provider {
  const faux = fauxProvider({
    provider: "scripted",
    models: ["one", "two"].map((id) => ({ id, contextWindow: 100_000_000 })),
    tokenSize: { min: 50, max: 50 },
  });
  const respond: FauxResponseFactory = async ({ messages }, options) => {
    faux.appendResponses([respond]);
    const tools = getCurrentTools(messages).map((tool) => tool.name);
    const reply = await answer({ tools, systemPrompt: getCurrentSystemPrompt(messages), messages }, options?.signal);
    return toMessage([reply].flat());
  };
  faux.setResponses([respond]);
  return faux.provider;
}
