import { countHunks, type PatchLine } from "@pi-consort/session-model/changes/patch";
import { withComment } from "../review/comments.ts";
import {
  layOutAgain,
  moveBy,
  moveTo,
  openSelectedFile,
  selectFile,
  showHunk,
  turnPage,
  withScroll,
} from "./navigation.ts";
import { scrollBy } from "./scroll.ts";
import { type Action, createState, lineAtCursor, type ReviewState, type Step, turnPosition } from "./state.ts";

function goToTurn(state: ReviewState, position: number): Step {
  const { size, turns, comments } = state;
  if (position < 0 || position > turns.length || position === turnPosition(state)) return { state };
  return { state: createState({ size, turns, comments, turn: turns[position]?.id }), effect: { type: "load" } };
}

/** Stays on the same file and near the same hunk, as far as a revert has left them. */
function showFiles(before: ReviewState, { turns, files, problem }: Extract<Action, { type: "loaded" }>): ReviewState {
  const shown = before.files[before.list.cursor];
  const index = files.findIndex(({ path, during }) => path === shown?.path && during === shown.during);
  const loaded = { ...before, turns, files, problem, diff: undefined, waitingFor: undefined };
  const listed = selectFile(loaded, index < 0 ? before.list.cursor : index);
  if (!before.diff || index < 0) return listed;
  const opened = openSelectedFile(listed);
  return showHunk(opened, Math.min(lineAtCursor(before)?.hunk ?? 0, countHunks(opened.diff?.lines ?? []) - 1));
}

function setComment(state: ReviewState, line: PatchLine | undefined, text: string): ReviewState {
  if (!state.diff || !line) return state;
  const comments = withComment(state.comments, state.diff.file.path, line, text);
  return layOutAgain({ ...state, comments, commenting: undefined });
}

function answerQuestion(asked: ReviewState, action: Action): Step {
  const { question } = asked;
  const state = { ...asked, question: undefined };
  if (action.type === "back") return { state };
  if (action.type !== "yes" || !question) return { state: asked };
  if (question.type === "discard") return { state: layOutAgain({ ...state, comments: [] }) };
  return { state: { ...state, waitingFor: "revert" }, effect: question };
}

function browse(state: ReviewState, action: Action): ReviewState {
  const { diff, list, files } = state;
  const line = lineAtCursor(state);
  const file = files[list.cursor];
  switch (action.type) {
    case "move":
      return moveBy(state, action.rows);
    case "page":
      return turnPage(state, action.by);
    case "click":
      return diff ? moveTo(state, action.row) : openSelectedFile(selectFile(state, action.row));
    case "open":
      return openSelectedFile(state);
    case "back":
      return { ...state, diff: undefined };
    case "file":
      return files[list.cursor + action.by] ? openSelectedFile(selectFile(state, list.cursor + action.by)) : state;
    case "hunk":
      return showHunk(state, (line?.hunk ?? countHunks(diff?.lines ?? [])) + action.by);
    case "comment":
      return { ...state, commenting: line };
    case "removeComment":
      return setComment(state, line, "");
    case "discardComments":
      return state.comments.length > 0 ? { ...state, question: { type: "discard" } } : state;
    case "revertHunk":
      return file && line ? { ...state, question: { type: "revert", file, hunk: line.hunk } } : state;
    case "revertFile":
      return file ? { ...state, question: { type: "revert", file, hunk: undefined } } : state;
    default:
      return state;
  }
}

function obey(state: ReviewState, action: Action): Step {
  const { type } = action;
  if (state.commenting) {
    if (type === "commented") return { state: setComment(state, state.commenting, action.text) };
    return { state: type === "back" ? { ...state, commenting: undefined } : state };
  }
  if (state.question) return answerQuestion(state, action);
  if (type === "close" || (type === "back" && !state.diff)) return { state, effect: { type: "close", sends: false } };
  if (type === "moreHints") return { state: { ...state, hintPage: state.hintPage + 1 } };
  if (state.waitingFor === "revert") return { state };
  if (type === "turn") return goToTurn(state, turnPosition(state) + action.by);
  if (type === "wholeSession") return goToTurn(state, state.turns.length);
  if (type === "send") {
    if (state.comments.length > 0) return { state, effect: { type: "close", sends: true } };
    return { state: { ...state, outcome: { ok: false, text: "There are no comments to send." } } };
  }
  // After a revert the old diff is still on screen, and its hunks may have other numbers by now.
  if (state.waitingFor) return { state };
  if (type === "scroll") return { state: withScroll(state, (scroll, extent) => scrollBy(scroll, action.rows, extent)) };
  return { state: browse(state, action) };
}

export function reduce(state: ReviewState, action: Action): Step {
  switch (action.type) {
    case "resize":
      return {
        state: layOutAgain({ ...state, size: action.size }, { rewraps: action.size.width !== state.size.width }),
      };
    case "loaded":
      return { state: showFiles(state, action) };
    case "reverted":
      return { state: { ...state, outcome: action.outcome, waitingFor: "files" }, effect: { type: "load" } };
    default:
      return obey(state.waitingFor ? state : { ...state, outcome: undefined }, action);
  }
}
