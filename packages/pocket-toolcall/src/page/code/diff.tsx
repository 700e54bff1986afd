import { plainText } from "@pi-consort/session-model/text";
import { linesToShow, type PatchLine } from "@pi-consort/session-model/changes/patch";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { colourLines, languageOfPath } from "./colours.tsx";

export interface DiffProps {
  /** The hunks of a unified diff. */
  patch: string;
  /** It decides the colours. */
  path?: string;
  /** Above the lines. Default: the path. Null gives no title. */
  title?: ComponentChildren;
  /** Default: true. */
  hasLineNumbers?: boolean;
  /** Default: all of them. */
  mostLines?: number;
  /** Makes each line's number a button. */
  lineAction?: { label(line: PatchLine): string; run(line: PatchLine): void };
  /** `hunk` counts from 0. */
  aboveHunk?: (hunk: number) => ComponentChildren;
  belowLine?: (line: PatchLine) => ComponentChildren;
}

const TAGS = { "+": "ins", "-": "del", " ": "span" } as const;

function readHunks(patch: string, mostLines: number): PatchLine[][] {
  const hunks: PatchLine[][] = [[]];
  let room = mostLines;
  for (const line of linesToShow({ kind: "modify", patch, added: 0, removed: 0, hasLineNumbers: true })) {
    if (room <= 0) break;
    if (line) hunks.at(-1)?.push(line);
    else hunks.push([]);
    room--;
  }
  return hunks;
}

/** Each side is coloured as a text of its own, so that a quote in a removed line does not colour an added one. */
function colourHunk(lines: readonly PatchLine[], language: string): Map<PatchLine, ComponentChildren> {
  const coloured = new Map<PatchLine, ComponentChildren>();
  for (const otherSign of ["+", "-"]) {
    const side = lines.filter(({ sign }) => sign !== otherSign);
    const texts = side.map(({ text }) => plainText(text.replace(/\r$/, "")));
    const drawn = colourLines(texts, language);
    side.forEach((line, index) => coloured.set(line, drawn[index]));
  }
  return coloured;
}

/** Beyond so many lines a diff stays plain. */
const MOST_COLOURED_LINES = 2000;

export function Diff(props: DiffProps): ComponentChildren {
  const { patch, path = "", title = plainText(path), hasLineNumbers = true, mostLines = Infinity } = props;
  const { lineAction, aboveHunk, belowLine } = props;
  const [hunks, digits] = useMemo(() => {
    const read = readHunks(patch, mostLines);
    const all = read.flat();
    const language = all.length > MOST_COLOURED_LINES ? "" : languageOfPath(path);
    return [
      read.map((lines) => ({ lines, coloured: colourHunk(lines, language) })),
      String(all.reduce((most, { number }) => Math.max(most, number), 0)).length,
    ] as const;
  }, [patch, path, mostLines]);

  function drawLine(line: PatchLine, text: ComponentChildren): ComponentChildren {
    const Tag = TAGS[line.sign];
    const gutter = `${hasLineNumbers ? `${String(line.number).padStart(digits)} ` : ""}${line.sign}`;
    return (
      <>
        <Tag class="diff-line">
          {lineAction ? (
            <button
              type="button"
              class="gutter"
              aria-label={lineAction.label(line)}
              onClick={() => lineAction.run(line)}
            >
              {gutter}
            </button>
          ) : (
            <span class="gutter">{gutter}</span>
          )}
          <span class="diff-text">{text}</span>
        </Tag>
        {belowLine?.(line)}
      </>
    );
  }

  return (
    <div class="diff">
      {title && <div class="code-title">{title}</div>}
      {hunks.map(({ lines, coloured }, hunk) => (
        <div class="hunk">
          {aboveHunk?.(hunk)}
          {lines.map((line) => drawLine(line, coloured.get(line)))}
        </div>
      ))}
    </div>
  );
}
