// The lines above and below the page.
import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import { oneLine } from "@pi-consort/kit/text";
import { isAnswered } from "../draft.ts";
import { type Action, type FormState, questionOf, rowsOf } from "../state.ts";
import type { FormTheme } from "./page.ts";

/** What a key or click asks for: an action of the form's, or of the view's. */
export type Intent = Action | { type: "collapse" };

export interface Segment {
  text: string;
  intent?: Intent;
}

export interface KeyNames {
  confirm: string;
  cancel: string;
  submit: string;
  newLine: string;
}

export const COLLAPSE_KEY = "ctrl+t";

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
  const question = questionOf(state);
  const row = rowsOf(state)[state.cursor];
  const press: Segment = { text: `${keys.confirm} choose`, intent: { type: "press", row: state.cursor } };
  const cancel: Segment = { text: `${keys.cancel} cancel`, intent: { type: "cancel" } };
  const collapse: Segment = { text: `${COLLAPSE_KEY} hide`, intent: { type: "collapse" } };
  const next: Segment = { text: "tab next", intent: { type: "tab", tab: state.tab + 1 } };
  if (state.discarding) return [press, { ...cancel, text: `${keys.cancel} discard` }];
  if (!question) return [press, collapse, cancel];
  if (state.editing !== undefined) {
    const done: Segment = { text: `${keys.submit} done`, intent: { type: "close", confirm: true } };
    const back: Segment = { text: `${keys.cancel} back`, intent: { type: "close", confirm: false } };
    return [done, collapse, back, { text: `${keys.newLine} new line` }, next];
  }
  const choose =
    question.type === "multi" ? [{ text: "space toggle" }, { ...press, text: `${keys.confirm} done` }] : [press];
  const questionNote: Segment = { text: "N question note", intent: { type: "edit", field: "note" } };
  const optionNote: Segment[] =
    row?.kind === "option" ? [{ text: "n note", intent: { type: "edit", field: row.index } }] : [];
  return [...choose, cancel, collapse, ...optionNote, next, ...(row?.kind === "typed" ? [] : [questionNote])];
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
