// The text that the user decides about: the message, and the preview below it.
import { highlightCode, type Theme } from "@earendil-works/pi-coding-agent";
import { stripTerminalSequences, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { type ApprovalPrompt, visibleText } from "@pi-consort/contracts/prompt";

export type Styles = Pick<Theme, "fg" | "bold">;

/** Highlighting more than this would hold up the first frame. */
const MAX_HIGHLIGHTED_LENGTH = 20_000;
const GUTTER_COLUMNS = 2;
const DIFF_COLOURS: Record<string, Parameters<Theme["fg"]>[0]> = {
  "+": "toolDiffAdded",
  "-": "toolDiffRemoved",
  "@": "accent",
};

/** Text that is safe to draw, and whose width does not depend on the terminal's tab stops. */
export function drawable(text: string): string {
  return visibleText(text).replaceAll("\t", "   ");
}

export function drawableLine(text: string): string {
  return drawable(text).replaceAll("\n", "\\n");
}

function highlightCommand(command: string): string[] {
  const lines = command.length <= MAX_HIGHLIGHTED_LENGTH ? highlightCode(command, "bash") : [];
  // The user must see the very command, whatever the highlighter makes of it.
  return stripTerminalSequences(lines.join("\n")) === command ? lines : command.split("\n");
}

function wrapPreview({ format, text }: NonNullable<ApprovalPrompt["preview"]>, width: number, theme: Styles): string[] {
  const source = drawable(text).replace(/\n$/, "");
  const lines = format === "command" ? highlightCommand(source) : source.split("\n");
  // In a script a new line starts a new command, so a line that only wraps must look different.
  const wrapMark = theme.fg("dim", "↪ ");
  return lines.flatMap((line, index) => {
    const gutter = format === "command" && index === 0 ? theme.fg("dim", "$ ") : "  ";
    const colour = format === "diff" ? (DIFF_COLOURS[line.charAt(0)] ?? "toolDiffContext") : undefined;
    return wrapTextWithAnsi(line, Math.max(1, width - GUTTER_COLUMNS)).map(
      (part, row) => (row === 0 ? gutter : wrapMark) + (colour ? theme.fg(colour, part) : part),
    );
  });
}

export function wrapBody({ message, preview }: ApprovalPrompt, width: number, theme: Styles): string[] {
  const above = message ? wrapTextWithAnsi(drawable(message), width) : [];
  const below = preview?.text ? wrapPreview(preview, width, theme) : [];
  return above.concat(above.length > 0 && below.length > 0 ? [""] : [], below);
}
