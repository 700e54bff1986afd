import { MAX_ANSWER_LENGTH } from "@pi-consort/contracts/prompt";
import { type Action, type ApprovalState, clampTop, mustReadOn, type Question, type Viewport } from "./state.ts";

/** Longer than it takes to notice a prompt, and than the usual delay before a held key repeats. */
export const SETTLE_MS = 700;

function recordFrame(state: ApprovalState, viewport: Viewport, now: number): ApprovalState {
  const { top, height, total, width } = viewport;
  // Lines that were counted at another width say nothing about these.
  const rewrapped = width !== state.viewport.width || total !== state.viewport.total;
  const before = rewrapped && state.linesSeen !== Infinity ? 0 : state.linesSeen;
  const seen = top <= before ? Math.max(before, top + height) : before;
  const next = { ...state, viewport, linesSeen: seen >= total ? Infinity : seen };
  return state.noticedAt === Infinity ? { ...next, noticedAt: now + SETTLE_MS, enterCountsAt: now + SETTLE_MS } : next;
}

function scrollTo(state: ApprovalState, top: number): ApprovalState {
  return { ...state, viewport: { ...state.viewport, top: clampTop(top, state.viewport) } };
}

function withDraft(state: ApprovalState, draft: string): ApprovalState {
  return { ...state, draft, lineEnded: false, cursor: undefined, problem: undefined };
}

function withoutLastCharacter(text: string): string {
  const last = new Intl.Segmenter().segment(text).containing(text.length - 1);
  return text.slice(0, last?.index ?? 0);
}

/** Another key shows that Enter is not being held. */
function releaseEnter(state: ApprovalState): ApprovalState {
  return { ...state, enterCountsAt: state.noticedAt, problem: undefined };
}

function holdEnter(state: ApprovalState, now: number): ApprovalState {
  return { ...state, enterCountsAt: Math.max(state.enterCountsAt, now + SETTLE_MS) };
}

function move(state: ApprovalState, by: 1 | -1, optionCount: number, now: number): ApprovalState {
  // In the middle of typing, an arrow this early was meant for the editor.
  if (state.cursor === undefined && now < state.noticedAt) return state;
  const from = state.cursor ?? (by === 1 ? -1 : 0);
  return { ...releaseEnter(state), cursor: (from + by + optionCount) % optionCount };
}

function choose(state: ApprovalState, { prompt, validate }: Question, now: number, text = ""): ApprovalState {
  const option = state.cursor === undefined ? undefined : prompt.options[state.cursor];
  if (!option) return state;
  const held = holdEnter(state, now);
  if (mustReadOn(state, prompt)) return scrollTo(held, state.linesSeen);
  if (now < state.enterCountsAt) return held;
  const { value, input } = option;
  if (input && !state.editing) return { ...held, editing: true, problem: undefined };
  if (input?.required && text.trim() === "") return { ...state, problem: "This can't be empty." };
  if (text.length > MAX_ANSWER_LENGTH) return { ...state, problem: "This is too long." };
  const answer = input ? { value, text } : { value };
  const problem = validate(answer);
  return problem === undefined ? { ...state, reply: answer } : { ...state, problem };
}

/** `now` is in milliseconds, on any clock that never goes back. */
export function reduce(state: ApprovalState, action: Action, now: number, question: Question): ApprovalState {
  if (state.reply) return state;
  switch (action.type) {
    case "focus":
      // Back from under another dialog, it is as new to the user as when it opened.
      return { ...state, noticedAt: Infinity, enterCountsAt: Infinity };
    case "drawn":
      return recordFrame(state, action.viewport, now);
    case "type":
      return withDraft(state, state.draft + (state.lineEnded && action.text !== "" ? "\n" : "") + action.text);
    case "backspace":
      return withDraft(state, state.lineEnded ? state.draft : withoutLastCharacter(state.draft));
    case "move":
      return move(state, action.by, question.prompt.options.length, now);
    case "scroll":
      return scrollTo(state, state.viewport.top + action.lines);
    case "enter":
      if (state.cursor === undefined) return { ...state, lineEnded: state.draft !== "" };
      return now < state.noticedAt ? holdEnter(state, now) : choose(state, question, now, action.text);
    case "click":
      if (now < state.noticedAt || (state.editing && action.option === state.cursor)) return state;
      return choose(
        { ...(action.option === state.cursor ? state : releaseEnter(state)), cursor: action.option, editing: false },
        question,
        now,
      );
    case "edit":
      return releaseEnter(state);
    case "escape":
      return state.editing ? { ...releaseEnter(state), editing: false } : { ...state, reply: { cancelled: true } };
  }
}
