import { sliceByColumn, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { ApprovalPrompt, TypingGuard } from "@pi-consort/contracts/prompt";
import { count, grouped, oneLine } from "@pi-consort/session-model/text";
import { drawableLine } from "./body.ts";
import type { KeyNames } from "./keys.ts";
import { optionRows, type OptionsCanvas, type Row, rowsAroundCursor } from "./options.ts";
import { type ApprovalState, clampTop, mustReadOn, type Viewport } from "./state.ts";

/** A line of the text, the line below it, and an option. Pi always leaves this much of the editor's place. */
const MIN_HEIGHT = 3;

export interface Canvas extends OptionsCanvas {
  /** The most lines to take. */
  height: number;
  /** The message and the preview, wrapped to `width`. */
  body: string[];
  keys: KeyNames;
  guard: TypingGuard;
  now: number;
}

export interface Frame {
  rows: Row[];
  viewport: Viewport;
}

/** A line that says where the user is, or what to press, has shorter forms for a narrow terminal. */
function firstThatFits(forms: string[], width: number): string {
  return forms.find((form) => visibleWidth(form) <= width) ?? forms.at(-1) ?? "";
}

function joinParts(...parts: string[]): string {
  return parts.filter(Boolean).join(" · ");
}

function scrollStatus({ top, height, total, width }: Viewport, keys: KeyNames): string {
  const below = total - top - height;
  const sides = [top > 0 && `${count(top, "line")} above`, below > 0 && `${count(below, "line")} below`];
  const place = `Not on screen: ${sides.filter(Boolean).join(", ")}`;
  const short = `${count(total - height, "line")} hidden`;
  const scroll = `${keys.pageUp}/${keys.pageDown} scroll`;
  return firstThatFits(
    [joinParts(place, scroll), joinParts(short, scroll), short, `${grouped(total - height)} more`],
    width,
  );
}

function enterVerb(state: ApprovalState, prompt: ApprovalPrompt, { guard, now }: Canvas): string | undefined {
  if (now < guard.enterCountsAt) return undefined;
  if (mustReadOn(state, prompt)) return "read on";
  if (now < state.enterCountsAt) return undefined;
  return state.editing ? "confirm" : "choose";
}

/** Names a key only while it counts. */
function keyHint(state: ApprovalState, prompt: ApprovalPrompt, canvas: Canvas): string {
  const { keys, width, guard, now } = canvas;
  const cancel = `${keys.cancel} ${state.editing ? "back" : "deny"}`;
  if (guard.isTyping) {
    if (now < guard.noticedAt) return cancel;
    const press = `${keys.down} to choose`;
    const sentence = `You were typing. Press ${press}`;
    return firstThatFits([joinParts(sentence, cancel), sentence, `Press ${press}`, press], width);
  }
  const verb = enterVerb(state, prompt, canvas);
  const enter = verb ? `${keys.confirm} ${verb}` : "";
  const move = state.editing ? "" : `${keys.up}/${keys.down} move`;
  const stop = keys.stop && `${keys.stop} stop`;
  return firstThatFits(
    [joinParts(move, stop, cancel, enter), joinParts(move, cancel, enter), joinParts(cancel, enter), enter || cancel],
    width,
  );
}

/** The end of the draft, which shows that typing is not lost. */
function draftLine(draft: string, width: number): string {
  const label = "Your draft: ";
  const room = Math.max(1, width - label.length);
  const text = oneLine(draft.slice(-4 * width));
  const excess = visibleWidth(text) - room;
  return label + (excess > 0 ? `…${sliceByColumn(text, excess + 1, room - 1, true)}` : text);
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
  const { width, theme, keys, guard, now } = canvas;
  const { isTyping } = guard;
  // While the user is typing there is no cursor, since Enter chooses nothing.
  const list = { ...state, cursor: isTyping ? undefined : state.cursor };
  const title = theme.bold(theme.fg("accent", drawableLine(prompt.title)));
  const tightRows = optionRows(prompt.options, list, canvas, false);
  const fullRows = optionRows(prompt.options, list, canvas, true);

  const budget = new LineBudget(Math.max(0, canvas.height - MIN_HEIGHT));
  const hasHint = budget.takeAll(1);
  const tightHeight = 1 + budget.takeUpTo(tightRows.length - 1);
  // A title with no line of its own scrolls with the text, so that it is never cut.
  const pinsTitle = visibleWidth(title) + 4 <= width && budget.left > 2 && budget.takeAll(1);
  const body = pinsTitle ? canvas.body : wrapTextWithAnsi(title, width).concat(canvas.body);
  const leastHeight = 1 + budget.takeUpTo(Math.min(body.length, 4) - 1);
  const showsDraft = isTyping && guard.draft !== "" && budget.takeAll(1);
  const options = budget.takeAll(fullRows.length - tightHeight)
    ? fullRows
    : rowsAroundCursor(tightRows, tightHeight, state.cursor, width);
  // A blank line and a closing rule are not worth hiding text for, unless a dozen lines of it show.
  const isRoomy = budget.left >= Math.min(body.length, 12) - leastHeight + 2 && budget.takeAll(2);
  const height = Math.min(body.length, leastHeight + budget.left);

  const total = body.length;
  const viewport = { top: clampTop(state.viewport.top, { height, total }), height, total, width };
  const status = total > height ? theme.fg("warning", scrollStatus(viewport, keys)) : "";
  const lostProblem = options.some(({ kind }) => kind === "problem") ? undefined : state.problem;
  const hint =
    lostProblem === undefined
      ? theme.fg(isTyping && now >= guard.noticedAt ? "warning" : "dim", keyHint(state, prompt, canvas))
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
    ...(showsDraft ? [theme.fg("muted", draftLine(guard.draft, width))] : []),
    ...(hasHint ? [hint] : []),
    ...(isRoomy ? [rule(width)] : []),
  ];
  const toRow = (text: string): Row => ({ text });
  const rows = [...above.map(toRow), ...options, ...below.map(toRow)];
  return { rows: rows.map((row) => ({ ...row, text: truncateToWidth(row.text, width, "…") })), viewport };
}
