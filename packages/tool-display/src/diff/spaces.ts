import type { Block } from "./select.ts";

const asDrawn = (text: string): string => text.slice(0, 500).replaceAll("\t", "  ").replace(/\r$/, "");

/** Spells out tabs and carriage returns where a removed and an added line would otherwise look the same. */
export function revealSpaces(block: Block): Block {
  if (!block.some(({ text }) => /[\t\r]/.test(text.slice(0, 500)))) return block;
  const removed = new Map(block.flatMap(({ sign, text }) => (sign === "-" ? [[asDrawn(text), text] as const] : [])));
  if (!block.some(({ sign, text }) => sign === "+" && (removed.get(asDrawn(text)) ?? text) !== text)) return block;
  return block.map((line) => ({ ...line, text: line.text.replaceAll("\t", "→ ").replace(/\r$/, "␍") }));
}
