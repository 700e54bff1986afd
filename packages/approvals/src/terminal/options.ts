// The rows of the options, and of the input that one of them may have open.
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { ApprovalOption } from "@pi-consort/contracts/prompt";
import { drawable, drawableLine, type Styles } from "./body.ts";
import type { ApprovalState } from "./state.ts";

export interface Row {
  text: string;
  /** The option that a click on this row chooses. */
  option?: number;
  kind?: "input" | "problem";
}

export interface OptionsCanvas {
  width: number;
  theme: Styles;
  drawInput: (width: number) => string;
}

const INDENT = "    ";
const MIN_INPUT_COLUMNS = 24;

function wrapIndented(text: string, width: number): string[] {
  return wrapTextWithAnsi(text, Math.max(1, width - INDENT.length)).map((line) => INDENT + line);
}

function inputRows(label: string, { width, theme, drawInput }: OptionsCanvas): Row[] {
  const lead = INDENT + theme.fg("muted", `${drawableLine(label)}: `);
  const room = width - visibleWidth(lead);
  if (room >= MIN_INPUT_COLUMNS) return [{ text: lead + drawInput(room), kind: "input" }];
  return [{ text: lead }, { text: `  > ${drawInput(Math.max(1, width - INDENT.length))}`, kind: "input" }];
}

/** With `wraps`, a description that does not fit beside its label goes below it. Without, it is cut. */
export function optionRows(
  options: ApprovalOption[],
  { cursor, editing, problem }: Pick<ApprovalState, "editing" | "problem"> & { cursor: number | undefined },
  canvas: OptionsCanvas,
  wraps: boolean,
): Row[] {
  const { width, theme } = canvas;
  return options.flatMap(({ label, description, input }, option) => {
    const name = option === cursor ? theme.fg("accent", `→ ${drawableLine(label)}`) : `  ${drawableLine(label)}`;
    const detail = description ? theme.fg("muted", drawableLine(description)) : "";
    const line = detail ? `${name}  ${detail}` : name;
    const lines = wraps && detail && visibleWidth(line) > width ? [name, ...wrapIndented(detail, width)] : [line];
    const rows: Row[] = lines.map((text) => ({ text, option }));
    if (option !== cursor) return rows;
    const reason = problem === undefined ? [] : wrapIndented(theme.fg("error", `✗ ${drawable(problem)}`), width);
    return rows.concat(
      editing && input ? inputRows(input.label, canvas) : [],
      reason.map((text): Row => ({ text, kind: "problem" })),
    );
  });
}

/** Where not all rows fit: those around the cursor, with its place among the options. */
export function rowsAroundCursor(rows: Row[], size: number, cursor: number, width: number): Row[] {
  if (rows.length <= size) return rows;
  const inputAt = rows.findIndex(({ kind }) => kind === "input");
  const focus = inputAt >= 0 ? inputAt : rows.findIndex(({ option }) => option === cursor);
  const lastNeeded = Math.max(
    focus,
    rows.findLastIndex(({ kind }) => kind === "problem"),
  );
  const start = Math.max(0, Math.min(focus, lastNeeded - size + 1));
  const place = ` ${cursor + 1}/${(rows.findLast(({ option }) => option !== undefined)?.option ?? 0) + 1}`;
  return rows.slice(start, start + size).map((row, index) => {
    if (start + index !== focus || row.kind === "input") return row;
    return { ...row, text: truncateToWidth(row.text, Math.max(1, width - place.length), "…") + place };
  });
}
