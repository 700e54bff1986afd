import type { Theme } from "@earendil-works/pi-coding-agent";
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { checkbox } from "@pi-consort/contracts/prompt";
import { cut, oneLine } from "@pi-consort/session-model/text";
import { type PickerItem, type PickerState, selectedItem } from "./state.ts";

export type PickerTheme = Pick<Theme, "fg" | "bg" | "bold">;

export interface PickerFrame {
  title: string;
  summary: string;
  /** Draws the search line at a width. */
  search: (width: number) => string;
  /** Takes the place of the selected item's description. */
  warning?: string;
  /** In order of importance; the last are left out where they don't fit. */
  keyHints: string[];
  /** The key that chooses an item directly, by the item's `key`. */
  shortcuts: ReadonlyMap<string, string>;
  labelWidth: number;
}

/** The line on which the first row is drawn. */
export const FIRST_ROW_LINE = 2;
const DETAIL_LINES = 2;
/** Beside a description. Without one, a hint has all that the label leaves. */
const HINT_WIDTH = 20;
/** Borders, search line, rule and detail. */
export const CHROME_LINES = 4 + DETAIL_LINES;

const shown = (text: string): string => oneLine(cut(text, 1000));
const fit = (text: string, width: number): string => truncateToWidth(text, Math.max(0, width), "…", true);

/** Measured once for all items, so that the columns stand still while scrolling. */
export function labelWidthOf(items: readonly PickerItem[]): number {
  const described = items.slice(0, 300).filter((item) => item.description);
  return Math.max(0, ...described.map((item) => visibleWidth(labelOf(item, true))));
}

function labelOf(item: PickerItem, indent: boolean): string {
  return `${indent && item.nested ? "  " : ""}${checkbox(item.checked)}${shown(item.label)}`;
}

export function renderPicker(state: PickerState, frame: PickerFrame, theme: PickerTheme, width: number): string[] {
  const inner = width - 4;
  const border = (text: string): string => theme.fg("borderAccent", text);
  const boxed = (text: string): string => `${border("│")} ${fit(text, inner)} ${border("│")}`;

  function rule(ends: string, left: string, right: string): string {
    const tail = right && visibleWidth(left) + visibleWidth(right) + 4 <= inner ? ` ${right} ` : "";
    const head = left ? ` ${truncateToWidth(left, Math.max(0, inner - 2), "…")} ` : "";
    const fill = "─".repeat(Math.max(0, inner - visibleWidth(head) - visibleWidth(tail)));
    return `${border(`${ends.charAt(0)}─`)}${head}${border(fill)}${theme.fg("muted", tail)}${border(`─${ends.charAt(1)}`)}`;
  }

  function itemLine(item: PickerItem, selected: boolean): string {
    const searching = state.query !== undefined;
    const key = (searching ? undefined : frame.shortcuts.get(item.key)) ?? " ";
    const lead = `${selected ? "›" : " "} ${frame.shortcuts.size > 0 ? `${key} ` : ""}`;
    const label = labelOf(item, !state.query?.trim());
    const spare = inner - visibleWidth(lead) - visibleWidth(label) - 3;
    const hintWidth = item.description ? HINT_WIDTH : Math.max(spare, Math.min(HINT_WIDTH, inner >> 2));
    const hint = item.hint ? ` ${cut(shown(item.hint), hintWidth)}` : "";
    const room = inner - visibleWidth(lead) - visibleWidth(hint);
    const column = Math.max(visibleWidth(label), Math.min(frame.labelWidth, Math.floor(inner * 0.4)));
    const description = item.description && inner >= 50 && room - column >= 14 ? shown(item.description) : "";
    const name = theme.fg(selected ? "accent" : item.checked === false ? "muted" : "text", label);
    const body = description ? `${fit(name, column)}  ${theme.fg("dim", description)}` : name;
    const line = `${theme.fg("accent", lead)}${fit(body, room)}${theme.fg("muted", hint)}`;
    // Cutting ends with a full reset, after which the background must start again.
    const highlight = (part: string): string => theme.bg("selectedBg", part);
    return selected ? line.split("\x1b[0m").map(highlight).join("") : line;
  }

  const rows = Array.from({ length: state.height }, (_, line) => {
    const { item, heading } = state.rows[state.top + line] ?? {};
    if (item) return itemLine(item, state.top + line === state.cursor);
    if (heading) return theme.bold(theme.fg("muted", shown(heading)));
    return line === 0 ? theme.fg("muted", state.query ? "Nothing matches." : "Nothing here yet.") : "";
  });

  const { description, hint } = selectedItem(state) ?? {};
  const detail = wrapTextWithAnsi(shown(frame.warning ?? description ?? hint ?? ""), Math.max(1, inner));
  const details = Array.from({ length: DETAIL_LINES }, (_, line) => {
    const text = detail.slice(line, line === DETAIL_LINES - 1 ? undefined : line + 1).join(" ");
    return theme.fg(frame.warning ? "warning" : "muted", text);
  });

  const below = state.rows.length - state.top - state.height;
  const more = [state.top > 0 ? `↑ ${state.top}` : "", below > 0 ? `↓ ${below}` : ""].filter(Boolean).join("  ");
  const hints = frame.keyHints.reduce((line, hint) => {
    const longer = line ? `${line} · ${hint}` : hint;
    return visibleWidth(longer) <= inner - 2 ? longer : line;
  }, "");

  return [
    rule("╭╮", theme.bold(theme.fg("accent", shown(frame.title))), shown(frame.summary)),
    boxed(frame.search(Math.max(1, inner))),
    ...rows.map(boxed),
    rule("├┤", "", more),
    ...details.map(boxed),
    rule("╰╯", hints && theme.fg("dim", hints), ""),
  ].map((line) => truncateToWidth(line, width, ""));
}
