import { decodePrintableKey, matchesKey } from "@earendil-works/pi-tui";
import type { Keybindings } from "@pi-consort/kit/terminal/key-name";
import type { Command, ReviewState } from "./state.ts";

const LETTERS: Record<string, Command> = {
  j: { type: "move", rows: 1 },
  k: { type: "move", rows: -1 },
  " ": { type: "page", by: 1 },
  R: { type: "revertFile" },
  s: { type: "send" },
  D: { type: "discardComments" },
  q: { type: "close" },
  "?": { type: "moreHints" },
};
const LIST_LETTERS: Record<string, Command> = { ...LETTERS, a: { type: "wholeSession" } };
const DIFF_LETTERS: Record<string, Command> = {
  ...LETTERS,
  n: { type: "hunk", by: 1 },
  p: { type: "hunk", by: -1 },
  c: { type: "comment" },
  d: { type: "removeComment" },
  r: { type: "revertHunk" },
};
/** Enter is no yes, since it may still be held from opening the file. */
const ANSWERS: Record<string, Command> = { y: { type: "yes" }, n: { type: "back" } };

/** What a key means now. While a comment is typed, one that means nothing here belongs to the input. */
export function readKey(data: string, state: ReviewState, keybindings: Keybindings): Command | undefined {
  const is = (control: "up" | "down" | "pageUp" | "pageDown" | "confirm" | "cancel"): boolean =>
    keybindings.matches(data, `tui.select.${control}`);
  const typed = decodePrintableKey(data) ?? data;
  const letter = /^\P{Cc}$/u.test(typed) ? typed : "";
  if (state.commenting && letter) return undefined;
  if (is("cancel")) return { type: "back" };
  if (state.commenting) return is("confirm") || matchesKey(data, "enter") ? { type: "saveComment" } : undefined;
  if (state.question) return ANSWERS[letter.toLowerCase()];
  if (is("confirm")) return { type: state.diff ? "comment" : "open" };
  if (is("up")) return { type: "move", rows: -1 };
  if (is("down")) return { type: "move", rows: 1 };
  if (is("pageUp")) return { type: "page", by: -1 };
  if (is("pageDown")) return { type: "page", by: 1 };
  if (matchesKey(data, "home")) return { type: "move", rows: -Infinity };
  if (matchesKey(data, "end")) return { type: "move", rows: Infinity };
  if (matchesKey(data, "left")) return { type: state.diff ? "file" : "turn", by: -1 };
  if (matchesKey(data, "right")) return { type: state.diff ? "file" : "turn", by: 1 };
  return (state.diff ? DIFF_LETTERS : LIST_LETTERS)[letter];
}
