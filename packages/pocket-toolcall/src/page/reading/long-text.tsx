// Long text shows the part that matters most, and the rest on request.
import { count, countLines, cut, plainText } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Code } from "../code/code-block.tsx";
import { useReading } from "./context.ts";

const AT_FIRST = { lines: 20, characters: 2000 };

interface LongTextProps {
  /** Under which the reader's choice is kept. It starts with the item's index. */
  name: string;
  text: string;
  class?: string;
  language?: string;
}

/** A few lines more are better shown than asked for. */
const isShort = (text: string): boolean =>
  text.length <= 1.5 * AT_FIRST.characters && countLines(text) <= 1.5 * AT_FIRST.lines;

export function ShowMore({ name, children }: { name: string; children: ComponentChildren }): ComponentChildren {
  const { view } = useReading();
  return (
    <button class="more" onClick={() => view.choose(name, true)}>
      {children}
    </button>
  );
}

export function StartFirst({ name, text, class: className, language }: LongTextProps): ComponentChildren {
  const isWhole = useReading().view.choice(name) ?? isShort(text);
  const shown = useMemo(
    () => (isWhole ? text : cut(text, AT_FIRST.characters).split("\n", AT_FIRST.lines).join("\n")),
    [text, isWhole],
  );
  const left = countLines(text) - countLines(shown);
  return (
    <div>
      <pre class={className}>
        <Code code={shown} language={language} />
      </pre>
      {!isWhole && <ShowMore name={name}>Show {left > 0 ? count(left, "more line") : "the rest"}</ShowMore>}
    </div>
  );
}

function splitOffEnd(text: string): [start: string, end: string] {
  if (isShort(text)) return ["", text];
  const lines = text.slice(-AT_FIRST.characters).split("\n");
  // The first of several may be only a part of its line.
  const end = lines
    .slice(lines.length > 1 ? 1 : 0)
    .slice(-AT_FIRST.lines)
    .join("\n");
  const whole = end.replace(/^[\udc00-\udfff]/, "");
  return [text.slice(0, text.length - whole.length), whole];
}

/** The end has a place of its own, so it stays where it is when the start appears above it. */
export function EndFirst({ name, text, class: className }: LongTextProps): ComponentChildren {
  const isWhole = useReading().view.choice(name) === true;
  const [start, end] = useMemo(() => splitOffEnd(plainText(text).trimEnd()), [text]);
  return (
    <div class={`end-first ${className ?? ""}`}>
      {isWhole && <pre>{start}</pre>}
      <div data-place={`${name} end`}>
        {start && !isWhole && <ShowMore name={name}>Show {count(countLines(start), "earlier line")}</ShowMore>}
        <pre>{end}</pre>
      </div>
    </div>
  );
}
