import type { ComponentChildren } from "preact";
import { useReading } from "./context.ts";

interface FoldProps {
  /** Under which the reader's choice is kept. */
  name: string;
  class: string;
  isOpen: boolean;
  summary: ComponentChildren;
  children: ComponentChildren;
}

/** Its content is drawn only while it is open. */
export function Fold({ name, class: className, isOpen, summary, children }: FoldProps): ComponentChildren {
  const { view } = useReading();
  const toggle = (event: Event): void => {
    event.preventDefault();
    view.choose(name, !isOpen);
  };
  return (
    <details class={className} open={isOpen}>
      <summary onClick={toggle}>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
