import type { CallItem, CommandItem, Item } from "@pi-consort/session-model/items";
import { describeCut } from "@pi-consort/session-model/output";

type RowType = "user" | "assistant" | "thinking" | "command" | "note" | "divider" | "error";

const MARKS = { done: "", failed: "✕", stopped: "■" };

function commandText({ command, output, status, outcome, cut }: CommandItem): string {
  const lines = [`$ ${command}`, output.trimEnd(), cut && describeCut(cut), outcome && `${MARKS[status]} ${outcome}`];
  return lines.filter(Boolean).join("\n");
}

/** Any item but a call, as the library and the page give it. */
export function rowOf(item: Exclude<Item, CallItem>): { type: RowType; text: string } {
  if (item.type === "command") return { type: "command", text: commandText(item) };
  if (item.type !== "notice") return { type: item.type === "extension" ? "note" : item.type, text: item.text };
  const isTrouble = ["error", "stopped", "cut-off", "compaction-failed"].includes(item.kind);
  return { type: isTrouble ? "error" : "divider", text: item.text };
}
