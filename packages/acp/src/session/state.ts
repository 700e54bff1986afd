// What the editor shows beside the transcript, read from Pi.
import {
  type AvailableCommand,
  RequestError,
  type SessionConfigOption,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import { oneLine, shortLine } from "@pi-consort/kit/text";
import type { PiProcess } from "../pi/process.ts";

const COMPACT = {
  name: "compact",
  description: "Summarize the conversation, to free context",
  input: { hint: "what to keep" },
};
const valueOf = ({ provider, id }: { provider: string; id: string }): string => `${provider}/${id}`;

/** Pi numbers the commands that two extensions name alike. */
export const baseName = (name: string): string => name.replace(/:\d+$/, "");

export async function commandsOf(pi: PiProcess): Promise<AvailableCommand[]> {
  const { commands } = await pi.request({ type: "get_commands" });
  const listed = commands.map(({ name, description, source }) => ({
    name,
    description: shortLine(description ?? "", 300) || `Pi ${source}`,
    input: { hint: "arguments, if any" },
  }));
  return [COMPACT, ...listed.filter(({ name }) => name !== COMPACT.name)];
}

/** Empty if no model is signed in. */
export async function configOptionsOf(pi: PiProcess): Promise<SessionConfigOption[]> {
  const [{ model, thinkingLevel }, { models }, { levels }] = await Promise.all([
    pi.request({ type: "get_state" }),
    pi.request({ type: "get_available_models" }),
    pi.request({ type: "get_available_thinking_levels" }),
  ]);
  if (!model || models.length === 0) return [];
  const all = models.some((other) => valueOf(other) === valueOf(model)) ? models : [model, ...models];
  return [
    {
      id: "model",
      name: "Model",
      type: "select",
      category: "model",
      currentValue: valueOf(model),
      options: all.map((one) => ({ value: valueOf(one), name: oneLine(`${one.name} (${one.provider})`) })),
    },
    {
      id: "thinking",
      name: "Thinking",
      type: "select",
      category: "thought_level",
      currentValue: thinkingLevel,
      options: levels.map((value) => ({ value, name: value })),
    },
  ];
}

export async function setConfigOption(pi: PiProcess, id: string, value: unknown): Promise<void> {
  const { models } = await pi.request({ type: "get_available_models" });
  const { levels } = await pi.request({ type: "get_available_thinking_levels" });
  const model = id === "model" && models.find((one) => valueOf(one) === value);
  const level = id === "thinking" && levels.find((one) => one === value);
  if (model) await pi.request({ type: "set_model", provider: model.provider, modelId: model.id });
  else if (level) await pi.request({ type: "set_thinking_level", level });
  else throw RequestError.invalidParams(undefined, "that is not one of the session's options");
}

export async function usageOf(pi: PiProcess): Promise<SessionUpdate | undefined> {
  const { contextUsage, cost } = await pi.request({ type: "get_session_stats" });
  if (!contextUsage) return undefined;
  const used = Math.round(contextUsage.tokens ?? 0);
  return {
    sessionUpdate: "usage_update",
    used,
    size: contextUsage.contextWindow,
    cost: { amount: cost, currency: "USD" },
  };
}
