import { oneLine } from "@pi-consort/session-model/text";
import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { usePi } from "../pi-context.ts";

const LIST_ID = "commands";

interface Completion {
  list: ComponentChildren;
  /** What ties the text box to the list, for a screen reader. */
  attributes: Pick<ComponentProps<"textarea">, "aria-autocomplete" | "aria-controls" | "aria-activedescendant">;
  /** True if the key was for the list. */
  takeKey: (event: KeyboardEvent) => boolean;
}

/** Offers Pi's commands, prompts and skills while the text is a slash and the start of a name. */
export function useCompletion(text: string, onComplete: (text: string) => void): Completion {
  const { options, refreshOptions } = usePi();
  const [cursor, setCursor] = useState({ text, index: 0, isClosed: false });
  const { index, isClosed } = cursor.text === text ? cursor : { index: 0, isClosed: false };
  const typed = /^\/(\S*)$/.exec(text)?.[1]?.toLowerCase();
  const placeIn = (name: string): number => (typed === undefined || isClosed ? -1 : name.toLowerCase().indexOf(typed));
  const matches = (options?.commands ?? [])
    .filter(({ name }) => placeIn(name) >= 0)
    .sort((a, b) => placeIn(a.name) - placeIn(b.name) || a.name.localeCompare(b.name));
  const active = matches[index];
  const activeId = active && `${LIST_ID}-${index}`;

  useEffect(() => void (typed !== undefined && refreshOptions()), [typed === undefined]);
  useEffect(() => void document.getElementById(activeId ?? "")?.scrollIntoView({ block: "nearest" }), [index]);

  function takeKey({ key, shiftKey }: KeyboardEvent): boolean {
    if (!active || shiftKey) return false;
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[key];
    if (step !== undefined) setCursor({ text, index: (index + step) % matches.length, isClosed });
    else if (key === "Escape") setCursor({ text, index, isClosed: true });
    else if (key === "Tab" || (key === "Enter" && text !== `/${active.name}`)) onComplete(`/${active.name} `);
    else return false;
    return true;
  }

  const list = active && (
    <ul id={LIST_ID} class="commands" role="listbox" aria-label="Commands" tabIndex={0}>
      {matches.map(({ name, description = "" }, at) => (
        <li
          key={name}
          id={`${LIST_ID}-${at}`}
          role="option"
          aria-selected={at === index}
          onClick={() => onComplete(`/${name} `)}
        >
          <strong>/{oneLine(name)}</strong> <small>{oneLine(description)}</small>
        </li>
      ))}
    </ul>
  );
  return {
    list,
    takeKey,
    attributes: { "aria-autocomplete": "list", "aria-controls": active && LIST_ID, "aria-activedescendant": activeId },
  };
}
