import { oneLine } from "@pi-consort/session-model/text";
import type { CallStatus } from "@pi-consort/session-model/items";
import { clip, clipStart, widthOf } from "./lines.ts";
import type { Palette } from "./palette.ts";

type Status = CallStatus | "folded" | "unfolded";

/** Each has a shape of its own, so that none depends on colour. */
const MARKS: Record<Status, [mark: string, ink: keyof Palette["ink"]]> = {
  waiting: ["○", "quiet"],
  running: ["●", "busy"],
  done: ["✓", "good"],
  failed: ["✗", "bad"],
  denied: ["⊘", "busy"],
  stopped: ["■", "busy"],
  folded: ["▸", "good"],
  unfolded: ["▾", "good"],
};

export interface Header {
  status: Status;
  label: string;
  subject: string;
  /** The path that the subject may hold. */
  path?: string | undefined;
  outcome: string;
  time?: string;
}

const LEAST_SUBJECT = 12;

/** A path that is too long loses its folders from the left, before anything else is cut. */
function fitSubject(subject: string, path: string | undefined, room: number): string {
  const excess = widthOf(subject) - room;
  if (excess <= 0 || !path) return clip(subject, room);
  const whole = oneLine(path.slice(-1000));
  // A very long path comes already cut.
  const shown = subject.includes(whole) ? whole : /….*[\\/][^\\/]*$/.exec(subject)?.[0];
  if (!shown) return clip(subject, room);
  const nameWidth = widthOf(shown.slice(shown.search(/[^\\/]*[\\/]?$/))) + "…/".length;
  const short = clipStart(shown, Math.min(room, Math.max(nameWidth, widthOf(shown) - excess)));
  const at = subject.lastIndexOf(shown);
  const before = clip(subject.slice(0, at).trimEnd(), room - widthOf(short) - 2);
  const gap = before ? (/ *$/.exec(subject.slice(0, at))?.[0] ?? "") : "";
  return clip(before + gap + short + subject.slice(at + shown.length), room);
}

/** One row at any width. The time goes first, then the subject shrinks, and the outcome stays longest. */
export function drawHeader(
  { status, label, subject, path, outcome, time = "" }: Header,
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
  const gappedTime = time && `${result ? " · " : "  "}${time}`;
  const when = take(room - gappedTime.length > Math.min(widthOf(subject), 30) ? gappedTime : "");
  const what = subject && room > 1 ? ` ${fitSubject(subject, path, room - 1)}` : "";
  const isRun = status === "folded" || status === "unfolded";
  const text =
    ink[markInk](mark) +
    (isRun ? ink.output : ink.title)(name) +
    ink.subject(what) +
    (status === "failed" ? ink.bad : ink.quiet)(result) +
    ink.quiet(when);
  return { text, subjectFits: what.slice(1) === subject && !/^…|…$/.test(subject) };
}
