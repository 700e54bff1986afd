// The lines above and below the page.
import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import { oneLine } from "@pi-consort/session-model/text";
import type { Bindings } from "../bindings.ts";
import { isAnswered } from "../draft.ts";
import { type Action, draftOf, type FormState, questionOf, rowsOf } from "../state.ts";
import type { FormTheme } from "./page.ts";

/** What a key or click asks for: an action of the form's, or of the view's. */
export type Intent = Action | { type: "collapse" } | { type: "stop" };

export interface Segment {
  text: string;
  intent?: Intent;
}

export interface KeyNames extends Bindings {
  confirm: string;
  cancel: string;
  submit: string;
  newLine: string;
}

const widthOf = (segments: readonly Segment[]): number => visibleWidth(segments.map(({ text }) => text).join(""));

export function segmentAt(segments: readonly Segment[], x: number): Segment | undefined {
  return segments.find((_, index) => x < widthOf(segments.slice(0, index + 1)));
}

/** As many tabs around the current one as fit, with arrows to the rest. */
export function tabBar({ form, drafts, tab }: FormState, theme: FormTheme, width: number): Segment[] {
  const names = form.questions.map(
    ({ label }, index) => `${drafts[index] && isAnswered(drafts[index]) ? "✓ " : ""}${oneLine(label)}`,
  );
  const tabs = [...names, "Review"].map((name, index): Segment => {
    const short = truncateToWidth(name, Math.max(4, width - 16), "…").replaceAll("\x1b[0m", "");
    const text =
      index === tab
        ? theme.bg("selectedBg", theme.bold(theme.fg("accent", `[${short}]`)))
        : theme.fg("muted", ` ${short} `);
    return { text, intent: { type: "tab", tab: index } };
  });
  const framed = (from: number, to: number): Segment[] => [
    { text: theme.fg("border", "─ ") },
    ...(from > 0 ? [{ text: theme.fg("muted", `‹${from} `), intent: tabs[from - 1]?.intent }] : []),
    ...tabs.slice(from, to).flatMap((segment) => [segment, { text: " " }]),
    ...(to < tabs.length ? [{ text: theme.fg("muted", `${tabs.length - to}› `), intent: tabs[to]?.intent }] : []),
  ];
  let [from, to] = [tab, tab + 1];
  for (let round = 0; round < tabs.length; round++) {
    if (to < tabs.length && widthOf(framed(from, to + 1)) <= width) to++;
    if (from > 0 && widthOf(framed(from - 1, to)) <= width) from--;
  }
  const bar = framed(from, to);
  return [...bar, { text: theme.fg("border", "─".repeat(Math.max(0, width - widthOf(bar)))) }];
}

function hintsOf(state: FormState, keys: KeyNames): Segment[] {
  const hint = (key: string | undefined, does: string, intent?: Intent): Segment[] =>
    key ? [{ text: `${key} ${does}`, intent }] : [];
  const question = questionOf(state);
  const row = rowsOf(state)[state.cursor];
  const isMulti = !state.discarding && question?.type === "multi";
  const movesOn = isMulti && (row?.kind === "next" || (row?.kind === "option" && isAnswered(draftOf(state))));
  const press = hint(keys.confirm, movesOn ? "done" : "choose", { type: "press", row: state.cursor });
  const cancel = hint(keys.cancel, state.discarding ? "discard" : "cancel", { type: "cancel" });
  const hide = hint(keys.hide, "hide", { type: "collapse" });
  const stop = hint(keys.stop, "stop", { type: "stop" });
  const next = hint(keys.next, "next", { type: "tab", tab: state.tab + 1 });
  if (state.discarding) return [press, cancel].flat();
  if (!question) return [press, hide, cancel, stop].flat();
  if (state.editing !== undefined) {
    const done = hint(keys.submit, "done", { type: "close", confirm: true });
    const back = hint(keys.cancel, "back", { type: "close", confirm: false });
    return [done, hide, back, hint(keys.newLine, "new line"), next, stop].flat();
  }
  const toggle = isMulti ? hint(keys.toggle, "toggle") : [];
  const note = row?.kind === "option" ? hint(keys.note, "note", { type: "edit", field: row.index }) : [];
  const questionNote = hint(keys.questionNote, "question note", { type: "edit", field: "note" });
  return [toggle, press, cancel, hide, note, next, questionNote, stop].flat();
}

/** Such as "Closes in 4:59 · any key keeps it open". */
export function countdownLine(expiresAt: number): string {
  const seconds = Math.max(0, Math.ceil((expiresAt - Date.now()) / 1000));
  return `Closes in ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} · any key keeps it open`;
}

/** The hints that fit, most important first. Each is a button too. */
export function hintBar(state: FormState, keys: KeyNames, more: string, theme: FormTheme, width: number): Segment[] {
  let bar: Segment[] = more ? [{ text: theme.fg("accent", more) }] : [];
  for (const { text, intent } of hintsOf(state, keys)) {
    const gap = bar.length > 0 ? [{ text: theme.fg("dim", " · ") }] : [];
    const longer = [...bar, ...gap, { text: theme.fg("dim", text), intent }];
    if (widthOf(longer) <= width) bar = longer;
  }
  return bar;
}
