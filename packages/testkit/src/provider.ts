import {
  fauxAssistantMessage,
  fauxProvider,
  type FauxResponseFactory,
  fauxText,
  fauxToolCall,
  getCurrentSystemPrompt,
  getCurrentTools,
  type Provider,
  type ToolCall,
} from "@earendil-works/pi-ai";
import type { ModelRequest, Reply } from "./model.ts";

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
    const blocks = [reply]
      .flat()
      .map((part) =>
        typeof part === "string" ? fauxText(part) : fauxToolCall(part.tool, (part.args ?? {}) as ToolCall["arguments"]),
      );
    const callsTools = blocks.some((block) => block.type === "toolCall");
    return fauxAssistantMessage(blocks, { stopReason: callsTools ? "toolUse" : "stop" });
  };
  faux.setResponses([respond]);
  return faux.provider;
}
