// The keys that count right now. Each can also be clicked.
import { visibleWidth } from "@earendil-works/pi-tui";
import { count } from "@pi-consort/session-model/text";
import { countHunks } from "@pi-consort/session-model/changes/patch";
import { splitHeight } from "./layout.ts";
import { type Command, commentAtCursor, lineAtCursor, type ReviewState, turnPosition } from "./state.ts";

export interface KeyNames {
  confirm: string;
  cancel: string;
}

export interface Hint {
  key: string;
  label: string;
  command: Command;
}

export const HINT_GAP = " · ";

const hint = (key: string, label: string, command: Command): Hint => ({ key, label, command });
const MORE = hint("?", "more", { type: "moreHints" });

export function hintWidth({ key, label }: Hint): number {
  return visibleWidth(`${key} ${label}`);
}

function listHints(state: ReviewState, keys: KeyNames): (Hint | false)[] {
  const hasFiles = state.files.length > 0;
  const position = turnPosition(state);
  return [
    hasFiles && hint(keys.confirm, "open", { type: "open" }),
    hint(keys.cancel, "close", { type: "back" }),
    position > 0 && hint("←", state.turn === undefined ? "last turn" : "earlier turn", { type: "turn", by: -1 }),
    position < state.turns.length - 1 && hint("→", "later turn", { type: "turn", by: 1 }),
    state.turn !== undefined && hint("a", "whole session", { type: "wholeSession" }),
    hasFiles && hint("R", "revert file", { type: "revertFile" }),
  ];
}

function diffHints(state: ReviewState, keys: KeyNames): (Hint | false)[] {
  const hasLine = lineAtCursor(state) !== undefined;
  const hasComment = commentAtCursor(state) !== undefined;
  const hasHunks = countHunks(state.diff?.lines ?? []) > 1;
  const hasFiles = state.files.length > 1;
  return [
    hint(keys.cancel, "back", { type: "back" }),
    hasLine && hint("c", hasComment ? "edit comment" : "comment", { type: "comment" }),
    hasComment && hint("d", "remove it", { type: "removeComment" }),
    hasHunks && hint("n", "next hunk", { type: "hunk", by: 1 }),
    hasHunks && hint("p", "prev hunk", { type: "hunk", by: -1 }),
    hasFiles && hint("→", "next file", { type: "file", by: 1 }),
    hasFiles && hint("←", "prev file", { type: "file", by: -1 }),
    hasLine && hint("r", "revert hunk", { type: "revertHunk" }),
    hint("R", "revert file", { type: "revertFile" }),
  ];
}

function currentHints(state: ReviewState, keys: KeyNames): Hint[] {
  if (state.question) return [hint("y", "yes", { type: "yes" }), hint("n", "no", { type: "back" })];
  if (state.commenting)
    return [hint(keys.confirm, "save", { type: "saveComment" }), hint(keys.cancel, "back", { type: "back" })];
  const { length } = state.comments;
  return [
    ...(state.diff ? diffHints(state, keys) : listHints(state, keys)),
    length > 0 && hint("s", `send ${count(length, "comment")}`, { type: "send" }),
    length > 0 && !state.diff && hint("D", "discard all", { type: "discardComments" }),
  ].filter((one) => one !== false);
}

function flow(hints: Hint[], width: number): Hint[][] {
  const rows: Hint[][] = [];
  let used = Infinity;
  for (const one of hints) {
    used += HINT_GAP.length + hintWidth(one);
    if (used > width) {
      rows.push([]);
      used = hintWidth(one);
    }
    rows.at(-1)?.push(one);
  }
  return rows;
}

/** Where they don't all fit, `?` leads through them. It stands first, so that it is never cut off. */
export function hintRows(state: ReviewState, keys: KeyNames): Hint[][] {
  const { width } = state.size;
  const height = splitHeight(state.size).hints;
  const hints = currentHints(state, keys);
  const all = flow(hints, width);
  if (all.length <= height) return all;
  if (state.question || state.commenting) return [hints];
  const rows = flow(hints, width - hintWidth(MORE) - HINT_GAP.length);
  const start = (state.hintPage % Math.ceil(rows.length / height)) * height;
  return rows.slice(start, start + height).map((row, index) => (index === 0 ? [MORE, ...row] : row));
}
