import { plainText } from "@pi-consort/kit/text";
import type { ComponentChildren } from "preact";
import { isStep, type TextRow } from "../../library/transcript.ts";
import { PAGE_SIZE } from "../../protocol/transcript.ts";
import { Markdown } from "./markdown.tsx";
import { Run } from "./run.tsx";
import type { PageState } from "../connection/state.ts";

const SPEAKERS = {
  user: "You",
  assistant: "Pi",
  command: "Your shell command",
  note: "An extension",
  divider: "Note",
  error: "Error",
};

function Message({ type, text }: TextRow): ComponentChildren {
  return (
    <article class={type} aria-label={SPEAKERS[type]}>
      {type === "command" ? (
        <pre>{plainText(text)}</pre>
      ) : type === "error" || type === "divider" ? (
        <p class="plain">{plainText(text)}</p>
      ) : (
        <Markdown text={text} />
      )}
    </article>
  );
}

export function Transcript({ items, from, epoch = "", firstRun, wentBack = false }: PageState): ComponentChildren {
  const lastPrompt = items.findLastIndex(({ type }) => type === "user");
  return items.map((item, offset) => {
    const key = `${epoch} ${from + offset}`;
    if (!isStep(item)) return <Message key={key} type={item.type} text={item.text} />;
    if (offset > 0 && isStep(items[offset - 1] ?? item)) return null;
    let end = offset;
    while (isStep(items[end] ?? { type: "" })) end++;
    const totals = offset === 0 ? firstRun : undefined;
    return (
      <Run
        key={key}
        steps={items.slice(offset, end)}
        start={from + offset}
        epoch={epoch}
        isNewest={offset > lastPrompt}
        totals={totals}
        isUnfolded={wentBack && end - offset >= PAGE_SIZE}
      />
    );
  });
}
