// How our entries show in the terminal. It is loaded as Pi starts, so it stays small.
import type { ExtensionAPI, Theme } from "@earendil-works/pi-coding-agent";
import { type Component, sliceByColumn, visibleWidth } from "@earendil-works/pi-tui";
import { CALL_ROW_CHANNEL, emit } from "@pi-consort/contracts";
import { describeChangedFiles, readChangedFiles } from "@pi-consort/session-model/changes/changed-files";
import { describeTurnFiles, readTurnFiles } from "@pi-consort/session-model/changes/of-turn";
import { isRecord } from "@pi-consort/session-model/record";
import { CALL_FILES_ENTRY, TURN_FILES_ENTRY } from "@pi-consort/session-model/records";

const HINT = "  /changes · /undo";
const MAX_NAMED = 3;

/** One dim line, which ends in the hint if there is room for it. */
function createLine(text: string, theme: Theme, hint: string = ""): Component {
  function fit(width: number): string {
    if (visibleWidth(` ${text}${hint}`) <= width) return ` ${text}${hint}`;
    if (visibleWidth(text) < width) return ` ${text}`;
    return width < 2 ? "" : ` ${sliceByColumn(text, 0, width - 2, true)}…`;
  }
  // Pi asks on every frame, and builds a new component when the theme changes.
  let drawn: { width: number; lines: string[] } | undefined;
  return {
    render(width: number): string[] {
      if (drawn?.width !== width) drawn = { width, lines: [theme.fg("dim", fit(width))] };
      return drawn.lines;
    },
    invalidate: () => (drawn = undefined),
  };
}

function rowShowsFiles(pi: ExtensionAPI, toolCallId: string): boolean {
  let isShown = false;
  emit(pi.events, CALL_ROW_CHANNEL, { toolCallId, showsFiles: () => void (isShown = true) });
  return isShown;
}

export function registerEntryRenderers(pi: ExtensionAPI): void {
  pi.registerEntryRenderer(TURN_FILES_ENTRY, ({ data }, _options, theme) => {
    const turn = readTurnFiles(data);
    return turn && createLine(describeTurnFiles(turn), theme, HINT);
  });
  pi.registerEntryRenderer(CALL_FILES_ENTRY, ({ data }, _options, theme) => {
    const changed = readChangedFiles(data);
    if (!changed || !isRecord(data) || typeof data.toolCallId !== "string") return undefined;
    if (rowShowsFiles(pi, data.toolCallId)) return undefined;
    return createLine(describeChangedFiles(changed, MAX_NAMED).join(", "), theme);
  });
}
