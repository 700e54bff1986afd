import { useLayoutEffect } from "preact/hooks";

/** Keeps a note at the start of the tab's title, whatever the session's page writes there. */
export function useTabNote(note: string | undefined): void {
  useLayoutEffect(() => {
    if (note === undefined) return undefined;
    const prefix = `${note} · `;
    const addPrefix = (): void =>
      void (document.title.startsWith(prefix) || (document.title = prefix + document.title));
    const observer = new MutationObserver(addPrefix);
    observer.observe(document.head, { childList: true, characterData: true, subtree: true });
    addPrefix();
    return () => {
      observer.disconnect();
      document.title = document.title.replace(prefix, "");
    };
  }, [note]);
}
