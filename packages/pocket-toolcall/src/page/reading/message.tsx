import { plainText } from "@pi-consort/session-model/text";
import type { ComponentChildren } from "preact";
import type { RowItem } from "../../protocol/transcript.ts";
import { EndFirst } from "./long-text.tsx";
import { Markdown } from "./markdown.tsx";

const SPEAKERS = {
  user: "You",
  assistant: "Pi",
  command: "Your shell command",
  note: "An extension",
  divider: "Note",
  error: "Error",
};

interface MessageProps {
  row: RowItem;
  index: number;
  /** Goes after its text. */
  children?: ComponentChildren;
}

function Text({ row: { type, text }, index }: MessageProps): ComponentChildren {
  if (type === "assistant" || type === "note") return <Markdown text={text} />;
  if (type !== "command") return <p class="plain">{plainText(text)}</p>;
  const [command = ""] = text.split("\n", 1);
  const output = text.slice(command.length + 1);
  return (
    <>
      <pre>{plainText(command)}</pre>
      {"\n"}
      {output && <EndFirst name={`${index} output`} text={output} />}
    </>
  );
}

export function Message({ row, index, children }: MessageProps): ComponentChildren {
  return (
    <article class={row.type} data-kind={row.kind ?? row.status} data-place={index} aria-label={SPEAKERS[row.type]}>
      <Text row={row} index={index} />
      {children}
    </article>
  );
}
