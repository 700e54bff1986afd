import {
  contentText,
  fauxAssistantMessage,
  fauxProvider,
  type FauxResponseFactory,
  fauxText,
  fauxToolCall,
  getCurrentTools,
  type Message,
  type ToolCall,
} from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** One answer of the model's. With no calls, it ends the run. */
export interface Turn {
  say: string;
  calls?: { tool: string; args: ToolCall["arguments"] }[];
}

/** What the model finds in a request. */
export interface Seen {
  tools: string[];
  /** The results of its last calls. */
  results: string[];
}

/** Yields turns that call tools, and gets back what the next request held. */
export type Script<Result = void> = AsyncGenerator<Turn, Result, Seen>;

function seenIn(messages: Message[]): Seen {
  const sinceLastTurn = messages.slice(messages.findLastIndex(({ role }) => role === "assistant"));
  return {
    tools: getCurrentTools(messages).map(({ name }) => name),
    results: sinceLastTurn.flatMap((message) => (message.role === "toolResult" ? [contentText(message.content)] : [])),
  };
}

/** Registers `demo/scripted-model`, which plays a script for each prompt and says what that returns. */
export function addScriptedModel(pi: ExtensionAPI, scriptFor: (prompt: string, seen: Seen) => Script<string>): void {
  const faux = fauxProvider({
    provider: "demo",
    models: [{ id: "scripted-model", name: "Scripted demo model (no AI)" }],
    tokensPerSecond: 400,
  });
  let prompt = "";
  let script: Script<string> | undefined;

  const respond: FauxResponseFactory = async ({ messages }) => {
    faux.appendResponses([respond]);
    const seen = seenIn(messages);
    script ??= scriptFor(prompt, seen);
    const step = await script.next(seen);
    if (step.done) return fauxAssistantMessage(`**[scripted model]** ${step.value}`);
    const calls = (step.value.calls ?? []).map(({ tool, args }) => fauxToolCall(tool, args));
    return fauxAssistantMessage([fauxText(step.value.say), ...calls], { stopReason: "toolUse" });
  };

  faux.setResponses([respond]);
  pi.registerProvider(faux.provider);
  pi.on("message_end", ({ message }) => {
    if (message.role === "user") [prompt, script] = [contentText(message.content), undefined];
  });
}
