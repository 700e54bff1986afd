import { MAX_ANSWER_LENGTH } from "@pi-consort/contracts/prompt";
import { type Action, type ApprovalState, clampTop, mustReadOn, type Question, type Viewport } from "./state.ts";

function recordFrame(state: ApprovalState, viewport: Viewport): ApprovalState {
  const { top, height, total, width } = viewport;
  // Lines that were counted at another width say nothing about these.
  const rewrapped = width !== state.viewport.width || total !== state.viewport.total;
  const before = rewrapped && state.linesSeen !== Infinity ? 0 : state.linesSeen;
  const seen = top <= before ? Math.max(before, top + height) : before;
  return { ...state, viewport, linesSeen: seen >= total ? Infinity : seen };
}

function scrollTo(state: ApprovalState, top: number): ApprovalState {
  return { ...state, viewport: { ...state.viewport, top: clampTop(top, state.viewport) } };
}

/** Another key shows that Enter is not being held. */
function releaseEnter(state: ApprovalState): ApprovalState {
  return { ...state, enterCountsAt: 0, problem: undefined };
}

function choose(state: ApprovalState, { prompt, validate, delayMs }: Question, now: number, text = ""): ApprovalState {
  const option = prompt.options[state.cursor];
  if (!option) return state;
  const held = { ...state, enterCountsAt: now + delayMs };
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
    case "drawn":
      return recordFrame(state, action.viewport);
    case "move": {
      const { length } = question.prompt.options;
      return { ...releaseEnter(state), cursor: (state.cursor + action.by + length) % length };
    }
    case "scroll":
      return scrollTo(state, state.viewport.top + action.lines);
    case "enter":
      return choose(state, question, now, action.text);
    case "click":
      if (state.editing && action.option === state.cursor) return state;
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
