import type { ChangedFile } from "@pi-consort/contracts";
import { describeFileParts, describeMoreFiles } from "@pi-consort/session-model/changes/changed-files";
import type { ChangedFiles } from "@pi-consort/session-model/items";
import { clip, clipStart, widthOf } from "../lines.ts";
import { type BodyInput, EXPANDED } from "./input.ts";

const COLLAPSED_LINES = 4;
/** With fewer columns than this left for the name, the counts give way. */
const LEAST_NAME_WIDTH = 12;
const INKS = { added: "good", modified: "busy", deleted: "bad", renamed: "busy" } as const;

function drawFile(file: ChangedFile, { palette: { ink }, width }: BodyInput): string {
  const { letter, name, detail } = describeFileParts(file);
  const mark = ink[INKS[file.status]](letter);
  if (width < 3) return mark;
  const ending = detail && width - 3 - widthOf(detail) >= LEAST_NAME_WIDTH ? ` ${detail}` : "";
  // The end of a path says the most.
  return `${mark} ${ink.output(clipStart(name, width - 2 - widthOf(ending)))}${ink.quiet(ending)}`;
}

/** `M src/a.ts +3 −1` for each of the first files, and then how many more there are. */
export function drawChangedFiles({ files, total }: ChangedFiles, input: BodyInput): string[] {
  const { open, expandKey, palette, width } = input;
  const collapsedFiles = total > COLLAPSED_LINES ? COLLAPSED_LINES - 1 : total;
  const rows = files.slice(0, open ? EXPANDED.lines : collapsedFiles).map((file) => drawFile(file, input));
  if (rows.length === total) return rows;
  const key = !open && files.length > rows.length ? expandKey() : "";
  return [...rows, palette.ink.quiet(clip(describeMoreFiles(total - rows.length) + (key && ` (${key})`), width))];
}
