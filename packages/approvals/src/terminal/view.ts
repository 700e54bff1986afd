import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { ApprovalPrompt } from "@pi-consort/contracts/prompt";
import { drawableLine } from "./body.ts";
import { draftLine, keyHint, scrollStatus } from "./hints.ts";
import type { KeyNames } from "./keys.ts";
import { optionRows, type OptionsCanvas, type Row, rowsAroundCursor } from "./options.ts";
import { type ApprovalState, clampTop, type Viewport } from "./state.ts";

/** A line of the text, the line below it, and an option. Pi always leaves this much of the editor's place. */
const MIN_HEIGHT = 3;

export interface Canvas extends OptionsCanvas {
  /** The most lines to take. */
  height: number;
  /** The message and the preview, wrapped to `width`. */
  body: string[];
  keys: KeyNames;
  now: number;
}

export interface Frame {
  rows: Row[];
  viewport: Viewport;
}

/** Hands out the lines of a small screen. What asks first matters most. */
class LineBudget {
  left: number;

  constructor(lines: number) {
    this.left = lines;
  }

  takeUpTo(lines: number): number {
    const taken = Math.max(0, Math.min(lines, this.left));
    this.left -= taken;
    return taken;
  }

  takeAll(lines: number): boolean {
    return lines <= this.left && this.takeUpTo(lines) === lines;
  }
}

export function drawFrame(state: ApprovalState, prompt: ApprovalPrompt, canvas: Canvas): Frame {
  const { width, theme, keys, now } = canvas;
  const isTyping = state.cursor === undefined;
  const title = theme.bold(theme.fg("accent", drawableLine(prompt.title)));
  const tightRows = optionRows(prompt.options, state, canvas, false);
  const fullRows = optionRows(prompt.options, state, canvas, true);

  const budget = new LineBudget(Math.max(0, canvas.height - MIN_HEIGHT));
  const hasHint = budget.takeAll(1);
  const tightHeight = 1 + budget.takeUpTo(tightRows.length - 1);
  // A title with no line of its own scrolls with the text, so that it is never cut.
  const pinsTitle = visibleWidth(title) + 4 <= width && budget.left > 2 && budget.takeAll(1);
  const body = pinsTitle ? canvas.body : wrapTextWithAnsi(title, width).concat(canvas.body);
  const leastHeight = 1 + budget.takeUpTo(Math.min(body.length, 4) - 1);
  const showsDraft = isTyping && state.draft !== "" && budget.takeAll(1);
  const options = budget.takeAll(fullRows.length - tightHeight)
    ? fullRows
    : rowsAroundCursor(tightRows, tightHeight, state.cursor ?? 0, width);
  // A blank line and a closing rule are not worth hiding text for, unless a dozen lines of it show.
  const isRoomy = budget.left >= Math.min(body.length, 12) - leastHeight + 2 && budget.takeAll(2);
  const height = Math.min(body.length, leastHeight + budget.left);

  const total = body.length;
  const viewport = { top: clampTop(state.viewport.top, { height, total }), height, total, width };
  const status = total > height ? theme.fg("warning", scrollStatus(viewport, keys)) : "";
  const lostProblem = options.some(({ kind }) => kind === "problem") ? undefined : state.problem;
  const hint =
    lostProblem === undefined
      ? theme.fg(isTyping && now >= state.noticedAt ? "warning" : "dim", keyHint(state, prompt, canvas))
      : theme.fg("error", `✗ ${drawableLine(lostProblem)}`);
  const hintTakesStatusLine = !hasHint && (status === "" || isTyping || lostProblem !== undefined);
  const rule = (columns: number): string => theme.fg("border", "─".repeat(Math.max(0, columns)));

  const above = [
    ...(pinsTitle ? [`${rule(2)} ${title} ${rule(width - visibleWidth(title) - 4)}`] : []),
    ...body.slice(viewport.top, viewport.top + height),
    hintTakesStatusLine ? hint : status,
  ];
  const below = [
    ...(isRoomy ? [""] : []),
    ...(showsDraft ? [theme.fg("muted", draftLine(state.draft, width))] : []),
    ...(hasHint ? [hint] : []),
    ...(isRoomy ? [rule(width)] : []),
  ];
  const toRow = (text: string): Row => ({ text });
  const rows = [...above.map(toRow), ...options, ...below.map(toRow)];
  return { rows: rows.map((row) => ({ ...row, text: truncateToWidth(row.text, width, "…") })), viewport };
}
