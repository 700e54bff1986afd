// The lines that say where the user is, and what to press. Each has shorter forms for a narrow terminal.
import { sliceByColumn, visibleWidth } from "@earendil-works/pi-tui";
import type { ApprovalPrompt } from "@pi-consort/contracts/prompt";
import { count, grouped, oneLine } from "@pi-consort/session-model/text";
import type { KeyNames } from "./keys.ts";
import { type ApprovalState, mustReadOn, type Viewport } from "./state.ts";

function firstThatFits(forms: string[], width: number): string {
  return forms.find((form) => visibleWidth(form) <= width) ?? forms.at(-1) ?? "";
}

function joinParts(...parts: string[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function scrollStatus({ top, height, total, width }: Viewport, keys: KeyNames): string {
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

function enterVerb(state: ApprovalState, prompt: ApprovalPrompt, now: number): string | undefined {
  if (now < state.noticedAt) return undefined;
  if (mustReadOn(state, prompt)) return "read on";
  if (now < state.enterCountsAt) return undefined;
  return state.editing ? "confirm" : "choose";
}

/** Names a key only while it counts. */
export function keyHint(
  state: ApprovalState,
  prompt: ApprovalPrompt,
  { keys, width, now }: { keys: KeyNames; width: number; now: number },
): string {
  const cancel = `${keys.cancel} ${state.editing ? "back" : "deny"}`;
  if (state.cursor === undefined) {
    if (now < state.noticedAt) return cancel;
    const press = `${keys.down} to choose`;
    const sentence = `You were typing. Press ${press}`;
    return firstThatFits([joinParts(sentence, cancel), sentence, `Press ${press}`, press], width);
  }
  const verb = enterVerb(state, prompt, now);
  const enter = verb ? `${keys.confirm} ${verb}` : "";
  const move = state.editing ? "" : `${keys.up}/${keys.down} move`;
  return firstThatFits([joinParts(move, cancel, enter), joinParts(cancel, enter), enter || cancel], width);
}

/** The end of the draft, which shows that typing is not lost. */
export function draftLine(draft: string, width: number): string {
  const label = "Your draft: ";
  const room = Math.max(1, width - label.length);
  const text = oneLine(draft.slice(-4 * width));
  const excess = visibleWidth(text) - room;
  return label + (excess > 0 ? `…${sliceByColumn(text, excess + 1, room - 1, true)}` : text);
}
