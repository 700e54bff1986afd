import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useBackToClose } from "../overlay.ts";
import { IconButton } from "./icon-button.tsx";
import { usePi } from "./pi-context.ts";

interface SheetProps {
  title: string;
  isLarge?: boolean;
  /** Stays in sight below the content. */
  bottom: ComponentChildren;
  children: ComponentChildren;
}

/** A view over the page. */
export function Sheet({ title, isLarge, bottom, children }: SheetProps): ComponentChildren {
  const { showView } = usePi();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useBackToClose(true, close);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={isLarge ? "sheet large" : "sheet"}
      aria-label={title}
      onClose={() => showView(undefined)}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="sheet-top">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      <div class="sheet-content">{children}</div>
      <div class="sheet-bottom">{bottom}</div>
    </dialog>
  );
}
