// Depends on the wording and `details` of `tool_search`'s result, and on how a codemode script names a tool.
import type { ToolResultEvent, ToolResultEventResult } from "@earendil-works/pi-coding-agent";
import { isRecord } from "@pi-consort/session-model/record";
import { count } from "@pi-consort/session-model/text";
import { scriptName } from "./strip-request.ts";

type Refusals = ReadonlyMap<string, string>;

function correctSearch(text: string, details: unknown, refusals: Refusals): ToolResultEventResult | undefined {
  if (!isRecord(details) || !Array.isArray(details.loaded)) return undefined;
  const found = details.loaded.map(String);
  const loaded = found.filter((name) => !refusals.has(name));
  if (loaded.length === found.length) return undefined;
  const listed = text.split("\n").filter((line) => loaded.some((name) => line.startsWith(`- ${name}:`)));
  const lines = [
    `Loaded ${count(loaded.length, "tool")}.`,
    ...listed,
    ...found.flatMap((name) => refusals.get(name) ?? []),
  ];
  return { content: [{ type: "text", text: lines.join("\n") }], details: { ...details, loaded } };
}

/** `tool_search` must not promise a masked tool, and a script that missed one must learn why. */
export function correctResult(event: ToolResultEvent, refusals: Refusals): ToolResultEventResult | undefined {
  if (event.toolName !== "tool_search" && !(event.toolName === "codemode" && event.isError)) return undefined;
  const text = event.content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
  if (event.toolName === "tool_search") return correctSearch(text, event.details, refusals);

  const used = new Set(
    Array.from(String(event.input.code).matchAll(/\btools(?:\.|\[["'])([\w$-]+)/g), ([, name]) => name),
  );
  const notes = [...refusals]
    .filter(([name, refusal]) => (used.has(name) || used.has(scriptName(name))) && !text.includes(refusal))
    .map(([, refusal]) => ({ type: "text" as const, text: `\n${refusal}` }));
  return notes.length > 0 ? { content: [...event.content, ...notes] } : undefined;
}
