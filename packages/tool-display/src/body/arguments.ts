import { isRecord } from "@pi-consort/session-model/record";
import { countLines } from "@pi-consort/session-model/text";
import { isShellTool } from "@pi-consort/session-model/arguments";
import { codeLine, firstLines } from "../lines.ts";
import { type BodyInput, EXPANDED } from "./input.ts";
import { drawLeftOut, drawLine } from "./text-rows.ts";

/** The arguments that the row itself had no room for. */
export function drawArguments(input: BodyInput): string[] {
  const { name, args } = input.item;
  if (!isRecord(args) || input.streaming) return [];
  const script = isShellTool(name) ? args.command : name === "codemode" ? args.code : undefined;
  const fitsOneLine =
    typeof script === "string"
      ? !script.trim().includes("\n")
      : Object.values(args).every((value) => typeof value !== "string" || !value.includes("\n"));
  if (input.subjectIsWhole && fitsOneLine) return [];
  const entries = Object.entries(args).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  const text = typeof script === "string" ? script : entries.join("\n");
  const lines = firstLines(text, EXPANDED.lines).map((line) => codeLine(line, EXPANDED.characters));
  return [
    ...lines.flatMap((line) => drawLine(line, input, Infinity, input.palette.ink.subject)),
    ...drawLeftOut(input, countLines(text) - lines.length, "more"),
  ];
}
