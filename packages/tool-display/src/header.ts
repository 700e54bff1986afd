import { formatDuration } from "@pi-consort/pocket-toolcall";
import { clip, widthOf } from "./lines.ts";
import type { Palette } from "./palette.ts";

type Status = "waiting" | "running" | "done" | "failed" | "stopped" | "folded" | "unfolded";

/** Each has a shape of its own, so that none depends on colour. */
const MARKS: Record<Status, [mark: string, ink: keyof Palette["ink"]]> = {
  waiting: ["○", "quiet"],
  running: ["●", "busy"],
  done: ["✓", "good"],
  failed: ["✗", "bad"],
  stopped: ["■", "busy"],
  folded: ["▸", "good"],
  unfolded: ["▾", "good"],
};

export interface Header {
  status: Status;
  label: string;
  subject: string;
  outcome: string;
  durationMs?: number;
}

const LEAST_SUBJECT = 12;

/** One row at any width. The time goes first, then the subject shrinks, and the outcome stays longest. */
export function drawHeader(
  { status, label, subject, outcome, durationMs }: Header,
  { ink }: Palette,
  width: number,
): { text: string; subjectFits: boolean } {
  const [mark, markInk] = MARKS[status];
  const gapped = (gap: string, text: string, room: number): string =>
    text && room > gap.length ? gap + clip(text, room - gap.length) : "";
  let room = width - 1;
  const take = (text: string): string => ((room -= widthOf(text)), text);

  const name = take(gapped(" ", label, Math.max(Math.min(room, 10), room - (outcome ? widthOf(outcome) + 2 : 0))));
  const result = take(
    gapped("  ", outcome, Math.max(Math.min(room, 12), room - Math.min(LEAST_SUBJECT, widthOf(subject)) - 1)),
  );
  const duration = durationMs === undefined ? "" : `${result ? " · " : "  "}${formatDuration(durationMs)}`;
  const time = take(room - duration.length > Math.min(widthOf(subject), 30) ? duration : "");
  const what = gapped(" ", subject, room);
  const isRun = status === "folded" || status === "unfolded";
  const text =
    ink[markInk](mark) +
    (isRun ? ink.output : ink.title)(name) +
    ink.subject(what) +
    (status === "failed" ? ink.bad : ink.quiet)(result) +
    ink.quiet(time);
  return { text, subjectFits: !subject || (what !== "" && !what.endsWith("…")) };
}
